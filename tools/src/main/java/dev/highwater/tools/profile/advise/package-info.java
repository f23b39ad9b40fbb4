/** Decides what the measurements mean. {@code Advice} chooses the flags, and {@code Findings} puts it all into words. */
@NullMarked
package dev.highwater.tools.profile.advise;

import org.jspecify.annotations.NullMarked;
