package dev.highwater.kafka;

import dev.highwater.Values;

/**
 * News of a key's silence. The values are copies, which may be kept.
 *
 * @param key the rule's key columns
 * @param maximum the order columns of the key's highest row
 * @param kind what happened
 * @param time the event time at which it did, in the rule's unit
 */
public record Silence(Values key, Values maximum, Kind kind, long time) {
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
