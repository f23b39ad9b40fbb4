package dev.highwater.tools.profile.measure;

import org.agrona.collections.Long2LongHashMap;

/** The sequence numbers that were skipped most recently, by a hash, each with the clock's reading at the time. */
final class MissingNumbers {
    static final long UNKNOWN = Long.MAX_VALUE;

    private static final int GENERATION = 40_000;

    private Long2LongHashMap young = new Long2LongHashMap(UNKNOWN);
    private Long2LongHashMap old = new Long2LongHashMap(UNKNOWN);

    void add(long hash, long clock) {
        if (young.size() == GENERATION) {
            Long2LongHashMap emptied = old;
            emptied.clear();
            old = young;
            young = emptied;
        }
        young.put(hash, Math.min(clock, UNKNOWN - 1));
    }

    /** Returns when the number was skipped, or {@link #UNKNOWN}. */
    long remove(long hash) {
        long since = young.remove(hash);
        return since == UNKNOWN ? old.remove(hash) : since;
    }
}
