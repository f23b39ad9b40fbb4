/** A filter's counters as Micrometer meters. */
@NullMarked
package dev.highwater.micrometer;

import org.jspecify.annotations.NullMarked;
