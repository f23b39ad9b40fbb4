/**
 * Off-heap storage for sequences of 64-bit words: the key table, its arena and the timer wheel. It knows nothing of
 * columns or verdicts. Not API: anything here may change in any release.
 */
@NullMarked
package dev.highwater.internal;

import org.jspecify.annotations.NullMarked;
