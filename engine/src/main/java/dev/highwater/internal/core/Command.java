package dev.highwater.internal.core;

import dev.highwater.internal.encoding.Entry;

/** What an {@link Entry} that is not a row asks for. */
public enum Command {
    /** A ring slot that was claimed just as the engine stopped accepting. */
    NOTHING,
    FORGET,
    FORGET_ALL,
    /** The entry's event time is the watermark. */
    ANNOUNCE,
    DECLARE,
    MARK_IDLE,
    REMOVE,
    ADVANCE_CLOCK,
    RESET,
    END_OF_INPUT,
    SNAPSHOT,
    SUSPEND,
    RELEASE_HELD,
    /** This and the next have the key, the order and the event time of a row. */
    SENT_THROUGH,
    RESUME_AT;

    private static final Command[] ALL = values();

    /** How it travels in an entry's header, where a row is 0. It is never stored. */
    @SuppressWarnings("EnumOrdinal")
    public final int code = ordinal() + 1;

    /** Whether no input may come after it. */
    public boolean isLast() {
        return this == END_OF_INPUT || this == SUSPEND;
    }

    public boolean hasOrder() {
        return this == SENT_THROUGH || this == RESUME_AT;
    }

    public static Command of(Entry entry) {
        return ALL[entry.command() - 1];
    }
}
