/** Streams, and the window of bytes being read. Not API. */
@NullMarked
package dev.highwater.codecs.internal.io;

import org.jspecify.annotations.NullMarked;
