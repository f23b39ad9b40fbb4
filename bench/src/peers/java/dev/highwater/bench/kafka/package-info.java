/** The contenders that read from a real Kafka broker, and keep their state in it, exactly once. */
@NullMarked
package dev.highwater.bench.kafka;

import org.jspecify.annotations.NullMarked;
