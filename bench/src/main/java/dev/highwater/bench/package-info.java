/** The workloads, and the contenders that are timed on them. */
@NullMarked
package dev.highwater.bench;

import org.jspecify.annotations.NullMarked;
