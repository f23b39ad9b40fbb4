/**
 * Keeps a stream in order, key by key.
 *
 * <p>Describe the stream with a {@link dev.highwater.Rule}. Then offer rows to an {@link dev.highwater.OrderFilter} on
 * your own thread, or publish them to an {@link dev.highwater.Engine}, which is that filter behind a ring. Expected
 * outcomes, such as a {@link dev.highwater.Verdict} or back pressure, are values; an exception means misuse or a fault.
 */
@NullMarked
package dev.highwater;

import org.jspecify.annotations.NullMarked;
