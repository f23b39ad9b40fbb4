/** Small programs to read, run and copy from. They favour clarity, so their listeners allocate. */
@NullMarked
package dev.highwater.examples;

import org.jspecify.annotations.NullMarked;
