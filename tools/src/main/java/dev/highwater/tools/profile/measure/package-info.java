/** Measures a feed in one pass. {@code Profiler} takes the rows and holds the results. */
@NullMarked
package dev.highwater.tools.profile.measure;

import org.jspecify.annotations.NullMarked;
