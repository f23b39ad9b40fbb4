package dev.highwater.internal.time;

import java.util.Arrays;

/** Keeps a key for each of a run of places, and knows the lowest. A change costs the logarithm of their number. */
final class Tournament {
    // Node 1 is the root, node n holds the winner of 2n and 2n + 1, and the places are the leaves.

    /** The key of a place that takes no part. */
    static final long ABSENT = Long.MAX_VALUE;

    private int leaves;
    private long[] keys = {};
    private int[] winners = {};

    /** Makes every place absent, with room for at least this many. Allocates only to outgrow the most so far. */
    void clear(int places) {
        leaves = Integer.highestOneBit(2 * Math.max(1, places) - 1);
        if (keys.length < 2 * leaves) {
            keys = new long[2 * leaves];
            winners = new int[2 * leaves];
        }
        Arrays.fill(keys, 0, 2 * leaves, ABSENT);
        for (int place = 0; place < leaves; place++) {
            winners[leaves + place] = place;
        }
    }

    int places() {
        return leaves;
    }

    long lowest() {
        return keys[1];
    }

    /** A place that has the lowest key, unless that is {@link #ABSENT}. */
    int winner() {
        return winners[1];
    }

    void set(int place, long key) {
        if (key > keys[leaves + place]) {
            raise(place, key);
        } else {
            lower(place, key);
        }
    }

    /** Sets the key only if that lowers it. */
    void lower(int place, long key) {
        for (int node = leaves + place; node > 0 && key < keys[node]; node >>= 1) {
            keys[node] = key;
            winners[node] = place;
        }
    }

    /** For changing many keys at once. Call {@link #replay} afterwards. */
    void put(int place, long key) {
        keys[leaves + place] = key;
    }

    void replay() {
        for (int node = leaves - 1; node > 0; node--) {
            int child = keys[2 * node] <= keys[2 * node + 1] ? 2 * node : 2 * node + 1;
            keys[node] = keys[child];
            winners[node] = winners[child];
        }
    }

    /** Plays again every round that the place had won. */
    private void raise(int place, long key) {
        long lowest = key;
        int winner = place;
        keys[leaves + place] = key;
        for (int node = leaves + place; node > 1 && winners[node >> 1] == place; node >>= 1) {
            long rivalKey = keys[node ^ 1];
            int rival = winners[node ^ 1];
            winner = rivalKey <= lowest ? rival : winner;
            lowest = rivalKey <= lowest ? rivalKey : lowest;
            keys[node >> 1] = lowest;
            winners[node >> 1] = winner;
        }
    }
}
