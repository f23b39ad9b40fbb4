/** The rule as a Hazelcast Jet job. */
@NullMarked
package dev.highwater.bench.jet;

import org.jspecify.annotations.NullMarked;
