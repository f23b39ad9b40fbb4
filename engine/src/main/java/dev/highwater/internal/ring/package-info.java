/** The way from the publishers' threads to an engine's own. */
@NullMarked
package dev.highwater.internal.ring;

import org.jspecify.annotations.NullMarked;
