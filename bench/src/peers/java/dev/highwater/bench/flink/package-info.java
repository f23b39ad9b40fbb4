/** The contenders that are Flink operators, each driven alone on the heap backend. */
@NullMarked
package dev.highwater.bench.flink;

import org.jspecify.annotations.NullMarked;
