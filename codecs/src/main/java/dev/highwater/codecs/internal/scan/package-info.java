/** Blocks of bytes cut into records and cells. Not API. */
@NullMarked
package dev.highwater.codecs.internal.scan;

import org.jspecify.annotations.NullMarked;
