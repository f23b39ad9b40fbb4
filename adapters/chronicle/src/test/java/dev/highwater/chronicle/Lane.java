package dev.highwater.chronicle;

import static dev.highwater.chronicle.Fixtures.NAME;
import static dev.highwater.chronicle.Fixtures.NOTE;
import static dev.highwater.chronicle.Fixtures.SEQUENCE;

import dev.highwater.Row;
import dev.highwater.Rule;
import java.nio.file.Path;
import java.util.SplittableRandom;

/** One of the stores that a {@link Victim} works on at once, so that each kill lands in every kind of work. */
enum Lane {
    /** An engine with long keys that come and go. */
    LONGS,
    /** An engine whose values change length, so that entries move. */
    TEXT,
    /** Makes a new store, writes values that force it to grow, and starts over. */
    CREATING,
    /** Opens a store that was never closed, and starts over. */
    RECOVERING,
    /** Closes its store and opens it with another key limit, over and over. */
    RESIZING;

    /** The limits are never reached, so they change no verdict. */
    Rule.Builder rule(long limit) {
        return this == LONGS ? Fixtures.longs(2000 + limit) : Fixtures.text(this == CREATING ? 30 : 2000 + limit);
    }

    /** Row i has event time i, so a store's watermark tells how many rows it has taken. */
    Row fill(Row row, long i) {
        var random = new SplittableRandom(i);
        long key = this == CREATING ? random.nextInt(30) : i / 4 + random.nextInt(64);
        row.set(SEQUENCE, i - random.nextInt(200)).eventTime(i);
        if (this == LONGS) {
            return row.set(Fixtures.ID, key);
        }
        return row.set(NAME, key + "k".repeat((int) (key % 30)))
                .set(NOTE, "v".repeat(random.nextInt(this == CREATING ? 900 : 120)));
    }

    Path directory(Path root, long round) {
        return root.resolve(this + "-" + round);
    }

    Path ledger(Path root) {
        return root.resolve(this + ".ledger");
    }
}
