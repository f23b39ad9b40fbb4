/** Values as 64-bit words that compare as the values do, so that nothing below has a case for each type. */
@NullMarked
package dev.highwater.internal.encoding;

import org.jspecify.annotations.NullMarked;
