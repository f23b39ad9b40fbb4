/** The plan that a rule compiles to, each boundary of the rule, and the tally of what it decided. */
@NullMarked
package dev.highwater.internal.rule;

import org.jspecify.annotations.NullMarked;
