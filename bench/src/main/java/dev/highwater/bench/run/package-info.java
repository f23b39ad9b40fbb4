/** The measurements behind {@code bench/run}, and the tables and chart that they become. */
@NullMarked
package dev.highwater.bench.run;

import org.jspecify.annotations.NullMarked;
