/**
 * {@code highwater profile}. The command runs three packages, each of which uses only those before it: {@code measure},
 * {@code advise} and {@code draw}.
 */
@NullMarked
package dev.highwater.tools.profile;

import org.jspecify.annotations.NullMarked;
