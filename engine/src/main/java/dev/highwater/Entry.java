package dev.highwater;

import dev.highwater.internal.Words;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One item of the stream, checked and encoded: a row or a command. Mutable and reused. */
final class Entry {
    enum Kind {
        ROW,
        /** A ring slot that was claimed just as the engine stopped accepting. */
        NOTHING,
        FORGET,
        FORGET_ALL,
        ANNOUNCE,
        DECLARE,
        MARK_IDLE,
        REMOVE,
        ADVANCE_CLOCK,
        RESET,
        END_OF_INPUT,
        SNAPSHOT;

        /** Its place in {@link #values()}, which is how it travels through the ring. It is never stored. */
        @SuppressWarnings("EnumOrdinal")
        final int code = ordinal();
    }

    final Words key = new Words();
    final Words order = new Words();

    Kind kind = Kind.ROW;
    int partition;

    /** For {@link Kind#ANNOUNCE}, the watermark. */
    long eventTime = Times.NONE;

    long clock = Times.NONE;
    long handle;
    byte[] payload = {};
    int payloadOffset;
    int payloadLength;

    @Nullable
    SnapshotRequest request;

    SnapshotRequest takeRequest() {
        SnapshotRequest taken = Objects.requireNonNull(request);
        request = null;
        return taken;
    }
}
