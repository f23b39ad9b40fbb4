/**
 * Turns outside bytes into rows.
 *
 * <p>Text goes through four steps: an {@link dev.highwater.codecs.Input} supplies bytes, a {@link
 * dev.highwater.codecs.RecordReader} cuts them into records and cells, a {@link dev.highwater.codecs.Schema} decides
 * what the cells mean, and a {@link dev.highwater.codecs.RowDecoder} fills a row. Binary messages need only a {@link
 * dev.highwater.codecs.BinaryLayout}.
 */
@NullMarked
package dev.highwater.codecs;

import org.jspecify.annotations.NullMarked;
