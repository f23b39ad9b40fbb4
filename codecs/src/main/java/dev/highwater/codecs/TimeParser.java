package dev.highwater.codecs;

import org.jspecify.annotations.Nullable;

/** Parses the times of one column into the fields below. */
abstract class TimeParser {
    static final int NANOS_PER_SECOND = 1_000_000_000;
    static final int SECONDS_PER_DAY = 86_400;

    long epochSecond;
    int nano;

    /** Returns null on success, or the problem as the rest of a sentence about the value. */
    abstract @Nullable String parse(Cell cell);
}
