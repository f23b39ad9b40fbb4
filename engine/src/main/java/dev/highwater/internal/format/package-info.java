/** What is stored, and the version of each format. */
@NullMarked
package dev.highwater.internal.format;

import org.jspecify.annotations.NullMarked;
