package dev.highwater.internal.core;

import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.rule.Decision;
import dev.highwater.internal.rule.Outcome;
import dev.highwater.internal.rule.Shape;
import dev.highwater.internal.rule.Tally;
import dev.highwater.internal.time.Timeline;

/** Steps 1 to 4 of the rule: moves the stream's watermark with each row, and drops rows for their time alone. */
final class Intake {
    private final Decision decision;
    private final Timeline timeline;
    private final Tally tally;

    Intake(Decision decision, Timeline timeline, Tally tally) {
        this.decision = decision;
        this.timeline = timeline;
        this.tally = tally;
    }

    /** Returns the outcome of a row that is dropped here, or {@link Outcome#UNDECIDED} for one that goes on. */
    int screen(Shape shape, long eventTime, Entry row) {
        if (shape.has(Shape.USES_CLOCK)) {
            timeline.observeClock(row.clock());
            if (decision.isFuture(eventTime, timeline.clock())) {
                return Outcome.FUTURE;
            }
        }
        long watermark = timeline.report(shape, row, eventTime);
        if (Decision.dropsAsLate(shape, eventTime, watermark)) {
            return Outcome.LATE;
        }
        if (Decision.isLate(eventTime, watermark)) {
            tally.countLateKept();
        }
        return Outcome.UNDECIDED;
    }

    /** Whether {@link #screen} would now make no call. */
    boolean isPlain() {
        return timeline.isPlain();
    }

    /** The stream's watermark. */
    long watermark() {
        return timeline.watermark();
    }
}
