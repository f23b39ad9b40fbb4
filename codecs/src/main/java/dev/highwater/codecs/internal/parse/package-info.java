/** Numbers and times, from a range of bytes. Not API. */
@NullMarked
package dev.highwater.codecs.internal.parse;

import org.jspecify.annotations.NullMarked;
