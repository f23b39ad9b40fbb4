package dev.highwater.tools.profile.measure;

import java.util.Arrays;

/** Looks for rows that equal their key's maximum, and tells true copies from rows that only share their rank. */
public final class TieWatch {
    private final Sightings ties = new Sightings();
    private long copies;

    /** To be asked before the row is judged. Packed values are equal if one begins with the other. */
    static boolean isTie(Arrival row, History key) {
        long[] state = key.state; // A time, and then the maximum.
        int length = row.order.length();
        return state != null
                && state.length > length
                && Arrays.equals(row.order.array(), 0, length, state, 1, 1 + length);
    }

    void add(Arrival row, History key) {
        ties.add(row.number, key, 0);
        copies += row.checksum == key.checksum ? key.weight : 0;
    }

    public Sightings ties() {
        return ties;
    }

    /** How many of the ties are the same record as the maximum's. */
    public long copies() {
        return copies;
    }
}
