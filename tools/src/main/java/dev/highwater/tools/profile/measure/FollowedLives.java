package dev.highwater.tools.profile.measure;

import static java.util.Objects.requireNonNull;

import dev.highwater.Keeper;
import dev.highwater.Verdict;
import java.util.Comparator;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Hosts a {@link Keeper}: keeps the states of the followed keys, and an exact count of those that are alive. */
public final class FollowedLives {
    private final Keeper keeper;
    private final KeyAtHand slot = new KeyAtHand();
    private final PriorityQueue<History> queue = new PriorityQueue<>(Comparator.comparingLong(key -> key.due));
    private long alive;
    private long peak;

    FollowedLives(Keeper keeper) {
        this.keeper = keeper;
    }

    /** Ends the lives that are over at this watermark. */
    void advance(long watermark) {
        while (!queue.isEmpty() && queue.element().due <= watermark) {
            History key = queue.remove();
            key.isQueued = false;
            keeper.onDeadline(slot.of(key), watermark);
        }
    }

    /** Judges a row that was not screened. */
    Verdict judge(Arrival row, History key) {
        return row.keeper.offer(slot.of(key), row.watermark, Long.MAX_VALUE, alive);
    }

    void forget(History key) {
        if (key.state != null) {
            slot.of(key).remove();
        }
    }

    void reweigh(History key, long weight) {
        if (key.state != null) {
            alive += weight - key.weight;
        }
        key.weight = weight;
    }

    void dropWeightless() {
        queue.removeIf(key -> key.weight == 0);
    }

    long alive() {
        return alive;
    }

    public long peak() {
        return peak;
    }

    private final class KeyAtHand implements Keeper.Slot {
        private @Nullable History current;

        KeyAtHand of(History key) {
            current = key;
            return this;
        }

        @Override
        public long @Nullable [] state() {
            return key().state;
        }

        @Override
        public void store(long[] state) {
            if (key().state == null) {
                alive += key().weight;
                peak = Math.max(peak, alive);
            }
            key().state = state;
        }

        @Override
        public void remove() {
            key().state = null;
            alive -= key().weight;
        }

        /** A key that was forgotten is still queued, and that will do for its next life unless it is too late. */
        @Override
        public void schedule(long deadline) {
            History key = key();
            if (key.isQueued) {
                if (key.due <= deadline) {
                    return;
                }
                queue.remove(key);
            }
            key.isQueued = true;
            key.due = deadline;
            queue.add(key);
        }

        private History key() {
            return requireNonNull(current);
        }
    }
}
