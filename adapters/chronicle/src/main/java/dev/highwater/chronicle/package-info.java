/** Keeps a filter's state in a persisted Chronicle Map. Start at {@link dev.highwater.chronicle.ChronicleStore}. */
@NullMarked
package dev.highwater.chronicle;

import org.jspecify.annotations.NullMarked;
