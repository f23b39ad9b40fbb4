/** The process's edges: standard streams, files that are replaced whole, signals and failures. */
@NullMarked
package dev.highwater.tools.io;

import org.jspecify.annotations.NullMarked;
