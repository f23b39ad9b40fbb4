package dev.highwater.tools.profile.measure;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;

/** Looks for rows that equal their key's maximum, and tells true copies from rows that only share their rank. */
public final class TieWatch {
    private final Sightings ties = new Sightings();
    private long copies;

    /** Takes a row of a living key, before it is judged. */
    void see(Arrival row, History key) {
        long[] state = requireNonNull(key.state); // A time, and then the maximum.
        if (Arrays.equals(row.order.array(), 0, row.order.length(), state, 1, state.length)) {
            ties.add(row.number, key, 0);
            copies += row.checksum == key.checksum ? key.weight : 0;
        }
    }

    public Sightings ties() {
        return ties;
    }

    /** How many of the ties are the same record as the maximum's. */
    public long copies() {
        return copies;
    }
}
