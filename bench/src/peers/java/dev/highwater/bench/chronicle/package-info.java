/** The contenders that keep their state in a Chronicle Map. */
@NullMarked
package dev.highwater.bench.chronicle;

import org.jspecify.annotations.NullMarked;
