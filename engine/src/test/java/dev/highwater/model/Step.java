package dev.highwater.model;

import java.util.List;

/**
 * One row or command, with what the clock showed when it was given. Parts that its kind has no use for are ignored.
 *
 * @param time a row's event time, or an announced watermark
 */
public record Step(long id, Kind kind, List<Object> key, List<Object> order, long time, int partition, long clock) {
    public enum Kind {
        ROW,
        FORGET,
        FORGET_ALL,
        ANNOUNCE,
        DECLARE,
        MARK_IDLE,
        REMOVE,
        TICK,
        RESET,
        END_OF_INPUT,
        FLUSH,
        SNAPSHOT,
        SENT_THROUGH,
        RESUME_AT,
        RELEASE_HELD
    }

    /** A command that needs nothing but a clock reading. */
    public static Step command(Kind kind, long clock) {
        return new Step(0, kind, List.of(), List.of(), 0, 0, clock);
    }

    public Step as(Kind other) {
        return new Step(id, other, key, order, time, partition, clock);
    }

    /** Up to 22 bytes that differ from row to row. */
    public byte[] payload() {
        byte[] payload = new byte[(int) (id % 23)];
        for (int i = 0; i < payload.length; i++) {
            payload[i] = (byte) (id * 31 + i);
        }
        return payload;
    }

    public Step inPartition(int other) {
        return new Step(id, kind, key, order, time, other, clock);
    }
}
