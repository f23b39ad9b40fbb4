package dev.highwater.tools.feed;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.highwater.tools.io.RunClock;
import java.time.Duration;

/** Saves the state during a run, once an interval has passed and there are new rows. For the reading thread. */
final class Checkpoints {
    private final long interval;
    private final RunClock clock;
    private final RecordPublisher publisher;
    private final Runnable save;
    private long savedAt;
    private long covered;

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
        boolean hasNews = publisher.rows() > 0 && publisher.dataRows() > covered;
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
    }

    /** The data rows before the last checkpoint, judged or not. */
    long covered() {
        return covered;
    }
}
