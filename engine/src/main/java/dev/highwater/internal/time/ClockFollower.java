package dev.highwater.internal.time;

/** A policy whose watermark, until its next row, is the higher of what it is now and the clock plus an offset. */
interface ClockFollower {
    /** In place of an offset that is not settled yet, or is too large to reckon with. */
    long UNKNOWN = Long.MIN_VALUE;

    /** A known offset is nearer to zero than this. */
    long MAX_OFFSET = 1L << 62;

    long offset();
}
