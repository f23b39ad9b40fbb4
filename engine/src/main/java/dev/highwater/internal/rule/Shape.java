package dev.highwater.internal.rule;

import dev.highwater.internal.encoding.Notes;

/**
 * What of a rule decides which instructions its rows need: widths and switches, but no duration or limit. Rules of one
 * shape share their compiled code. It is a record because the compiler trusts a record's fields, so where it is a
 * constant an option that is off costs nothing.
 *
 * @param serialBits of the first order column, or 0 if that is not a serial
 * @param lastSerialBits the same for the last
 * @param switches any of the constants here
 */
public record Shape(int keyWords, int orderWords, int serialBits, int lastSerialBits, int switches) {
    public static final int USES_EVENT_TIME = 1;
    public static final int USES_CLOCK = 1 << 1;

    /** The watermark is the highest event time less a fixed lateness, unless one is announced. */
    public static final int PLAIN = 1 << 2;

    /** That lateness is more than 0. */
    public static final int LAGS = 1 << 3;

    public static final int DROPS_LATE = 1 << 4;
    public static final int EXPIRES = 1 << 5;

    /** The first order column does. */
    public static final int DESCENDS = 1 << 6;

    public static final int DROPS_TIES = 1 << 7;
    public static final int RESTARTS = 1 << 8;

    /** It restarts on a decimal column, whose words rank as its values do but do not subtract. */
    public static final int FALLS_AS_DECIMAL = 1 << 9;

    public static final int RENEWS_ON_PASS_ONLY = 1 << 10;

    /** Keys expire and are limited, so a new key may need a dead one's place. */
    public static final int REPLACES_DEAD = 1 << 11;

    /** The filter has a listener. */
    public static final int REPORTS = 1 << 12;

    /** The filter has a store. */
    public static final int STORES = 1 << 13;

    /** A row's own event time can expire its key. */
    public static final int EXPIRES_ON_KEY_TIME = 1 << 14;

    public static final int LIMITS_JUMPS = 1 << 15;
    public static final int NOTICES_SILENCE = 1 << 16;
    public static final int REPORTS_LOSSES = 1 << 17;
    public static final int SORTS = 1 << 18;

    /** It waits for gaps, and so drops ties and reports losses too. */
    public static final int WAITS = 1 << 19;

    /** How many words of notes a key needs. */
    public int noteWords() {
        return has(LIMITS_JUMPS) ? 2 : has(NOTICES_SILENCE | WAITS) ? 1 : 0;
    }

    /** Which of the flags that are stored with a key have a meaning. */
    public long noteFlags() {
        return (has(NOTICES_SILENCE) ? Notes.SILENT : 0)
                | (has(LIMITS_JUMPS) ? Notes.SUSPECTS : 0)
                | (has(WAITS) ? Notes.NO_MAXIMUM | Notes.AWAITS : 0);
    }

    /** Whether the last order column is a serial, and is not the first. */
    public boolean wrapsWithinSession() {
        return lastSerialBits != 0 && orderWords > 1;
    }

    public boolean has(int anyOf) {
        return (switches & anyOf) != 0;
    }

    /** This shape with a switch on, if the condition holds. */
    public Shape with(int option, boolean condition) {
        return condition ? new Shape(keyWords, orderWords, serialBits, lastSerialBits, switches | option) : this;
    }

    /** A number that only equal shapes share. A record's own equality is slow to link, and would delay the first row. */
    public long id() {
        return (long) keyWords << 52
                | (long) orderWords << 40
                | (long) serialBits << 32
                | (long) lastSerialBits << 26
                | switches;
    }
}
