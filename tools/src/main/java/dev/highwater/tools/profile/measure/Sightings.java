package dev.highwater.tools.profile.measure;

/** How often something happened, its least and greatest size, and where it happened first. */
public final class Sightings {
    long count;
    long least = Long.MAX_VALUE;
    long most;
    long firstRow;
    String firstKey = "";

    void add(long row, History key, long size) {
        add(row, key.name, key.weight, size);
    }

    void add(long row, String key, long weight, long size) {
        if (count == 0 || row < firstRow) {
            firstRow = row;
            firstKey = key;
        }
        count += weight;
        least = Math.min(least, size);
        most = Math.max(most, size);
    }

    public long count() {
        return count;
    }

    public long least() {
        return least;
    }

    public long most() {
        return most;
    }

    public long firstRow() {
        return firstRow;
    }

    public String firstKey() {
        return firstKey;
    }
}
