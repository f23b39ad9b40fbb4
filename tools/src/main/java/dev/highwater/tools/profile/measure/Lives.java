package dev.highwater.tools.profile.measure;

import static java.util.Objects.requireNonNull;

import dev.highwater.Judge;
import dev.highwater.Rule;
import dev.highwater.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Hosts a {@link Judge}: keeps the states of the followed keys, and an exact count of those that are alive. */
public final class Lives {
    // Each living key is queued once, under a deadline that later rows may have put off. It is queued again if so.

    private final Judge judge;
    private final boolean expires;
    private final PriorityQueue<History> queue = new PriorityQueue<>(Comparator.comparingLong(key -> key.due));
    private long alive;
    private long peak;

    Lives(Judge judge, Rule rule) {
        this.judge = judge;
        expires = rule.expiry().isPresent();
    }

    /** Ends the lives that are over at this watermark. */
    void advance(long watermark) {
        List<History> renewed = new ArrayList<>();
        while (!queue.isEmpty() && queue.element().due <= watermark) {
            History key = queue.remove();
            if (judge.hasExpired(requireNonNull(key.state), watermark)) {
                key.state = null;
                alive -= key.weight;
            } else {
                renewed.add(key);
            }
        }
        renewed.forEach(this::enqueue);
    }

    /** Judges the judge's current row, which is neither from the future nor dropped as late. */
    Verdict judge(History key, long watermark) {
        boolean isNew = key.state == null;
        key.state = judge.judge(key.state, watermark, Long.MAX_VALUE, alive);
        if (isNew && key.state != null) {
            alive += key.weight;
            peak = Math.max(peak, alive);
            enqueue(key);
        }
        return judge.verdict();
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

    private void enqueue(History key) {
        if (expires) {
            key.due = judge.deadline(requireNonNull(key.state));
            queue.add(key);
        }
    }
}
