package dev.highwater.internal.core;

import dev.highwater.Store;
import dev.highwater.internal.encoding.Notes;
import dev.highwater.internal.encoding.Words;
import dev.highwater.internal.format.Format;
import dev.highwater.internal.format.SavedKeys;
import dev.highwater.internal.format.SavedRule;
import dev.highwater.internal.rule.Plan;
import dev.highwater.internal.rule.Tally;
import dev.highwater.internal.time.Timeline;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Keeps a {@link Store} in step with the table and the timeline, and fills them from it at the start. */
final class Journal implements AutoCloseable {
    // Big-endian words. A key is its encoding; a value is | seen | the maximum's encoding | notes, if it has any |.

    private final Store store;
    private final Plan plan;
    private final Timeline timeline;
    private final ByteBuffer progress;
    private final ByteBuffer keyBytes = ByteBuffer.allocate(Words.MAX_LENGTH * Long.BYTES);
    private final ByteBuffer valueBytes = ByteBuffer.allocate((1 + Words.MAX_LENGTH + Notes.WORDS) * Long.BYTES);

    Journal(Store store, Plan plan, Timeline timeline) {
        this.store = store;
        this.plan = plan;
        this.timeline = timeline;
        progress = timeline.newBuffer();
    }

    /** Writes nothing until all that the store holds has been accepted. */
    void open(Runnable opener, SavedKeys.Reader keys) {
        requireSavablePolicy();
        opener.run();
        try {
            byte[] header = store.header();
            SavedRule rule = SavedRule.of(plan);
            if (header != null) {
                SavedRule saved = SavedRule.decode(header, Format.STORE);
                load(saved, keys).forEach(store::remove);
                // Values keep their notes until they are next written.
                rule = rule.atLeast(saved.version());
            }
            store.begin(rule.encode(), timeline.save(progress));
        } catch (RuntimeException | Error e) {
            store.close();
            throw e;
        }
    }

    void advance() {
        store.advance(timeline.save(progress));
    }

    void put(Words key, Words maximum, long seen) {
        write(maximum, valueBytes.clear().putLong(seen));
        store.put(timeline.save(progress), write(key, keyBytes.clear()), valueBytes);
    }

    void remove(Words key) {
        store.remove(write(key, keyBytes.clear()));
    }

    void clear() {
        store.clear(timeline.save(progress));
    }

    @Override
    public void close() {
        store.close();
    }

    /** Returns the keys that were dead under the saved rule, so that a longer expiry does not revive them. */
    private List<ByteBuffer> load(SavedRule saved, SavedKeys.Reader keys) {
        saved.requireCompatible(plan);
        byte[] savedProgress = store.progress();
        long watermark = Timeline.savedWatermark(savedProgress);
        timeline.restore(savedProgress, saved.timing());
        List<ByteBuffer> dead = new ArrayList<>();
        var key = new Words();
        var maximum = new Words();
        store.forEach((storedKey, storedValue) -> {
            long seen = storedValue.getLong();
            if (saved.expiry().hasExpired(seen, watermark)) {
                dead.add(ByteBuffer.allocate(storedKey.remaining())
                        .put(storedKey)
                        .flip());
            } else {
                keys.read(read(storedKey, key), read(storedValue, maximum), seen);
            }
        });
        return dead;
    }

    private void requireSavablePolicy() {
        var trial = new Timeline(plan, new Tally());
        trial.declare(0);
        trial.save(progress);
    }

    private static ByteBuffer write(Words words, ByteBuffer out) {
        for (int i = 0; i < words.length(); i++) {
            out.putLong(words.get(i));
        }
        return out.flip();
    }

    private static Words read(ByteBuffer in, Words words) {
        words.clear();
        while (in.hasRemaining()) {
            words.add(in.getLong());
        }
        return words;
    }
}
