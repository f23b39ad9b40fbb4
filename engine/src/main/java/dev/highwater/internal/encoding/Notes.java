package dev.highwater.internal.encoding;

/** What a key keeps besides its maximum and the time it was seen, under the rules that need more. Mutable and reused. */
public final class Notes {
    // Wherever a maximum is stored, a key that has any of the stored flags has two more words after it:
    //
    //   | flags | the suspect's sequence, or 0 |

    /** Its silence has been reported. */
    public static final long SILENT = 1;

    /** A row has jumped too far, and the next may show that the jump was real. */
    public static final long SUSPECTS = 1 << 1;

    /** Nothing has passed yet. Nulls stand in the maximum's place. */
    public static final long NO_MAXIMUM = 1 << 2;

    /** It holds every row until it is told where to resume. */
    public static final long AWAITS = 1 << 3;

    public static final long STORED = SILENT | SUSPECTS | NO_MAXIMUM | AWAITS;

    /** It has no entry in the wheel of silences. */
    public static final long UNWATCHED = 1 << 4;

    /** The bits above the flags, which are not all 0 while it holds rows, and say where those are. */
    public static final int BACKLOG_SHIFT = 8;

    public static final long BACKLOG = -1L << BACKLOG_SHIFT;

    /** How many words they take when they are stored. */
    public static final int WORDS = 2;

    public long flags;
    public long suspect;

    private final Words joined = new Words();

    /** Whether the words from this index on are nothing, or exactly what {@link #after} adds. */
    public static boolean areWhole(long[] words, int from) {
        return from == words.length || (from + WORDS == words.length && words[from] > 0 && words[from] <= STORED);
    }

    public boolean has(long anyOf) {
        return (flags & anyOf) != 0;
    }

    public Notes set(long flags, long suspect) {
        this.flags = flags;
        this.suspect = suspect;
        return this;
    }

    /** The stored form of a maximum with these notes, good until the next call. */
    public Words after(Words maximum) {
        if (!has(STORED)) {
            return maximum;
        }
        joined.set(maximum.array(), 0, maximum.length());
        joined.add(flags & STORED);
        joined.add(has(SUSPECTS) ? suspect : 0);
        return joined;
    }

    /** The reverse: takes the notes off the end of the stored form, which leaves the maximum. */
    public Words takeFrom(Words stored, ColumnList order) {
        int end = stored.length() <= WORDS ? stored.length() : order.endOf(stored.array(), 0);
        boolean any = end < stored.length();
        set(any ? stored.get(end) : 0, any ? stored.get(end + 1) : 0);
        stored.resize(end);
        return stored;
    }
}
