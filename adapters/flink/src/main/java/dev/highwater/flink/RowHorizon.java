package dev.highwater.flink;

import dev.highwater.Verdict;
import dev.highwater.WatermarkPolicy;

/** Stands in for the watermark in freeing keys, once Flink has stopped sending any. It makes no row late. */
final class RowHorizon {
    // The stream's lateness is unknown here, so the guess is a cautious one: one expiry behind the earliest row of a
    // period. A slow input holds it back while it sends, and a wild date counts only if it is alone in its period.
    static final long PERIOD_MILLIS = 200;

    private static final long NO_ROWS = Long.MAX_VALUE;

    private final long expiry;

    private long earliest = NO_ROWS;
    private long horizon = WatermarkPolicy.NONE;

    RowHorizon(long expiry) {
        this.expiry = expiry;
    }

    void onRow(Verdict verdict, long eventTime) {
        if (verdict != Verdict.FUTURE && verdict != Verdict.LATE) {
            earliest = Math.min(earliest, eventTime);
        }
    }

    void endPeriod() {
        horizon = earliest == NO_ROWS || earliest < Long.MIN_VALUE + expiry ? WatermarkPolicy.NONE : earliest - expiry;
        earliest = NO_ROWS;
    }

    /** That of the last period, or {@link WatermarkPolicy#NONE}. */
    long horizon() {
        return horizon;
    }
}
