package dev.highwater.codecs.internal.parse;

import dev.highwater.codecs.internal.bytes.Slice;
import org.jspecify.annotations.Nullable;

/** Parses the times of one column into the fields below. */
public abstract class TimeParser {
    public static final int NANOS_PER_SECOND = 1_000_000_000;
    public static final int SECONDS_PER_DAY = 86_400;

    public long epochSecond;
    public int nano;

    /** Returns null on success, or the problem as the rest of a sentence about the value. */
    public abstract @Nullable String parse(Slice cell);

    /** Whether the problem that a parse has just returned is a time too late to hold or to trust. */
    public boolean isTooLate(String problem) {
        return false;
    }
}
