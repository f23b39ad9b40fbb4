/** Word-at-a-time helpers, ranges of bytes, limits and messages. Not API. */
@NullMarked
package dev.highwater.codecs.internal.bytes;

import org.jspecify.annotations.NullMarked;
