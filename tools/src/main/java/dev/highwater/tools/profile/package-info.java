/**
 * {@code highwater profile}. The {@code Profiler} measures a feed in one pass, {@code Findings} puts the figures into
 * words once, and {@code TextReport} and {@code Page} lay those out.
 */
@NullMarked
package dev.highwater.tools.profile;

import org.jspecify.annotations.NullMarked;
