/** The steps of the rule, the commands, the sweep and the journal. All of it reports to one sink. */
@NullMarked
package dev.highwater.internal.core;

import org.jspecify.annotations.NullMarked;
