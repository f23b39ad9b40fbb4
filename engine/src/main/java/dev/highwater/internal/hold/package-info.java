/** Where held rows are kept, off the heap, and the orders that they are kept in. Nothing here decides or reports. */
@NullMarked
package dev.highwater.internal.hold;

import org.jspecify.annotations.NullMarked;
