/** What the subcommands share: the flags, and the path from input files through the engine to a report. */
@NullMarked
package dev.highwater.tools.feed;

import org.jspecify.annotations.NullMarked;
