/** Lays out the findings, as a {@code TextReport} or a {@code Page}. */
@NullMarked
package dev.highwater.tools.profile.draw;

import org.jspecify.annotations.NullMarked;
