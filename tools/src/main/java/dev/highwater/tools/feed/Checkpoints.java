package dev.highwater.tools.feed;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.highwater.tools.io.RunClock;
import dev.highwater.tools.io.Text;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Saves the state during a run, once an interval has passed and there are new rows. For the reading thread. */
final class Checkpoints {
    private final long interval;
    private final RunClock clock;
    private final RecordPublisher publisher;
    private final Runnable save;
    private long savedAt;
    private long covered;
    private long held;

    Checkpoints(Duration interval, RunClock clock, RecordPublisher publisher, Runnable save) {
        this.interval = NANOSECONDS.convert(interval);
        this.clock = clock;
        this.publisher = publisher;
        this.save = save;
        savedAt = clock.wall();
    }

    /** To be called between records. A clock that was set back makes a checkpoint due, and delays none. */
    void saveIfDue() {
        // Saving before a row has been judged would fix guessed types for every later run.
        boolean hasNews = publisher.rows() > 0
                && (publisher.dataRows() > covered || publisher.counters().rowsHeld() < held);
        if (!hasNews || Long.compareUnsigned(clock.wall() - savedAt, interval) < 0) {
            return;
        }
        clock.hold();
        try {
            publisher.pause();
            save.run();
        } finally {
            clock.release();
        }
        savedAt = clock.wall();
        covered = publisher.dataRows();
        held = publisher.counters().rowsHeld();
    }

    /** What the last checkpoint covers, in words; null if there was none. */
    @Nullable
    String coverage() {
        return covered == 0
                ? null
                : Text.count(covered, "row") + " of this run"
                        + (held == 0 ? "" : ", less " + Text.count(held) + " held back");
    }
}
