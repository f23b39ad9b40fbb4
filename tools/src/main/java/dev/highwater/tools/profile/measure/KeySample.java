package dev.highwater.tools.profile.measure;

import dev.highwater.Judge;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The keys that are followed: all of them while they fit in a budget, and from then on a fair sample. */
public final class KeySample {
    // A key is sampled if its hash begins with `level` zero bits, and stands for 2^level keys. Raising the level only
    // removes keys, so those that stay have their whole history. A few keys often carry most rows, and missing one
    // would spoil every estimate; so a majority vote in each of some buckets finds busy keys, which stand for
    // themselves alone. Keys are told apart by a 64-bit hash, so that a long key costs no more than a short one.

    private static final int BUCKETS = 4096;
    private static final int VOTES_TO_BE_BUSY = 128;
    private static final int BYTES_PER_BUSY_KEY = 32 * 1024;
    private static final long GOLDEN_RATIO = 0x9E37_79B9_7F4A_7C15L;

    private final long budget;
    private final FollowedLives lives;
    private final Long2ObjectHashMap<History> keys = new Long2ObjectHashMap<>();

    /** Oldest first, which is about how they lie in memory, so a census reads them much faster than from the map. */
    private final List<History> followed = new ArrayList<>();

    private final @Nullable History[] upcoming = new History[Profiler.BATCH];
    private final long[] candidates = new long[BUCKETS];
    private final int[] votes = new int[BUCKETS];
    private long bytes;
    private long busyKeys;
    private int level;

    /** Java has no prefetch instruction, so histories are read, and the sum is kept to make the reads count. */
    @SuppressWarnings("unused")
    private long touched;

    KeySample(long budget, FollowedLives lives) {
        this.budget = budget;
        this.lives = lives;
    }

    /** Brings the histories of some rows into the cache. In loops this short, the misses overlap. */
    void prefetch(Arrival[] rows, int count) {
        for (int i = 0; i < count; i++) {
            upcoming[i] = keys.get(rows[i].keyHash);
        }
        long sum = 0;
        for (int i = 0; i < count; i++) {
            History key = upcoming[i];
            sum += key == null ? 0 : key.touch();
        }
        touched = sum;
    }

    /** The history of the row's key, which may be new, or null if that key is not followed. */
    @Nullable
    History find(Arrival row) {
        while (bytes > budget && keys.size() > busyKeys) {
            halve();
        }
        long hash = row.keyHash;
        boolean isBusy = vote(hash) && busyKeys < budget / BYTES_PER_BUSY_KEY;
        History key = keys.get(hash);
        if (key == null && (isBusy || isSampled(hash))) {
            key = new History(hash, row.keyName(), share());
            follow(key);
            bytes += key.bytes();
        }
        if (key != null && isBusy && !key.isBusy) {
            key.isBusy = true;
            busyKeys++;
            lives.reweigh(key, 1);
        }
        return key;
    }

    /** The history of the key with these words, if it has one. */
    @Nullable
    History get(long[] words) {
        return keys.get(Arrays.stream(words).reduce(0, KeySample::mix));
    }

    void remember(History key, Arrival row, boolean passed) {
        if (row.order.length() == key.previous.length()) {
            row.order.copyTo(key.previous.array(), 0);
        } else {
            bytes -= key.bytes();
            key.previous.set(row.order.array(), 0, row.order.length());
            bytes += key.bytes();
        }
        if (passed) {
            key.checksum = row.checksum;
        }
    }

    /** One key in this many is followed. */
    public long share() {
        return 1L << level;
    }

    public boolean isComplete() {
        return level == 0;
    }

    public List<History> followed() {
        return followed;
    }

    /** How many different keys there have been. */
    public long distinct() {
        return followed().stream().mapToLong(key -> key.weight).sum();
    }

    private void follow(History key) {
        keys.put(key.hash, key);
        followed.add(key);
    }

    private void halve() {
        level++;
        List<History> before = new ArrayList<>(followed);
        followed.clear();
        keys.clear();
        for (History key : before) {
            if (key.isBusy || isSampled(key.hash)) {
                follow(key);
                lives.reweigh(key, key.isBusy ? 1 : share());
            } else {
                bytes -= key.bytes();
                lives.reweigh(key, 0);
            }
        }
        lives.dropWeightless();
    }

    private boolean isSampled(long hash) {
        return Long.numberOfLeadingZeros(hash) >= level;
    }

    private boolean vote(long hash) {
        int bucket = (int) hash & (BUCKETS - 1);
        if (votes[bucket] == 0) {
            candidates[bucket] = hash;
        }
        boolean leads = candidates[bucket] == hash;
        votes[bucket] = Math.min(VOTES_TO_BE_BUSY, votes[bucket] + (leads ? 1 : -1));
        return votes[bucket] == VOTES_TO_BE_BUSY;
    }

    static long hashOf(Judge judge) {
        long hash = 0;
        for (int i = 0; i < judge.keyLength(); i++) {
            hash = mix(hash, judge.keyWord(i));
        }
        return hash;
    }

    /** SplitMix64's mixer, unseeded, so that the same input gives the same estimates. */
    static long mix(long hash, long word) {
        long mixed = (hash ^ word) + GOLDEN_RATIO;
        mixed = (mixed ^ (mixed >>> 30)) * 0xBF58_476D_1CE4_E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D0_49BB_1331_11EBL;
        return mixed ^ (mixed >>> 31);
    }
}
