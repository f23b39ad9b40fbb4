/**
 * A market-data feed handler on Aeron. {@link dev.highwater.examples.feed.FeedHandler} is the part to copy; the rest is
 * its wire format, its book, and an exchange to try it against.
 */
@NullMarked
package dev.highwater.examples.feed;

import org.jspecify.annotations.NullMarked;
