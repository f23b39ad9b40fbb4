/**
 * A {@link dev.highwater.Rule} on Kafka. Start at {@link dev.highwater.kafka.Highwater} for Kafka Streams, or at {@link
 * dev.highwater.kafka.PartitionFilters} for a plain consumer.
 */
@NullMarked
package dev.highwater.kafka;

import org.jspecify.annotations.NullMarked;
