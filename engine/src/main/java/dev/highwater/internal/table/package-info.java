/** Off-heap storage: the key table, its arena and the timer wheel. It knows nothing of verdicts. */
@NullMarked
package dev.highwater.internal.table;

import org.jspecify.annotations.NullMarked;
