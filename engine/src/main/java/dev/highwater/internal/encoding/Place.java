package dev.highwater.internal.encoding;

import dev.highwater.Column;

/** Where one column of a {@link Draft} goes among its words, and which values may go straight there. */
final class Place {
    /** Marks the column as set. */
    final long bit;

    final int at;
    final int width;
    final long flip;

    /** A loose value, not inverted. Empty for null. */
    final Words value = new Words();

    // A number is both allowed and inline if, with the bias added, it is at most the limit.
    final long bias;
    final long limit;

    Column column;

    Place(long bit, Entry.Part part, int position) {
        this.bit = bit;
        column = part.tuple.column(position);
        at = part.offset + part.tuple.startOf(position);
        width = Encoding.usualWords(column.type());
        flip = part.tuple.flip(position);
        long lowest = Math.max(Encoding.lowest(column), flip == 0 ? Encoding.FIRST_INLINE : Long.MIN_VALUE);
        long highest = Math.min(Encoding.highest(column), flip == 0 ? Long.MAX_VALUE : ~Encoding.FIRST_INLINE);
        bias = Long.MIN_VALUE - lowest;
        limit = highest + bias;
    }
}
