/** The clock, the partitions and the watermark that they agree on. */
@NullMarked
package dev.highwater.internal.time;

import org.jspecify.annotations.NullMarked;
