/** The {@code highwater} command. Nothing in this module is a library API. */
@NullMarked
package dev.highwater.tools;

import org.jspecify.annotations.NullMarked;
