/** A {@link dev.highwater.Rule} as a Flink operator. Start at {@link dev.highwater.flink.Highwater}. */
@NullMarked
package dev.highwater.flink;

import org.jspecify.annotations.NullMarked;
