package dev.highwater.flink;

import org.apache.flink.types.Row;

/**
 * News of a key's silence. Each row has a field for each column, by its name, with what {@link
 * dev.highwater.Values#getObject} returns.
 *
 * @param key the rule's key columns
 * @param maximum the order columns of the key's highest row
 * @param kind what happened
 * @param time the event time at which it did, which is also the record's timestamp
 */
public record Silence(Row key, Row maximum, Kind kind, long time) {
    /** What can happen to a quiet key. */
    public enum Kind {
        /** It was quiet for the rule's {@code silentAfter}, and keeps its maximum. */
        SILENT,

        /** A row renewed it after that. */
        RESUMED,

        /** It was quiet for the rule's expiry, and is forgotten. */
        EXPIRED
    }
}
