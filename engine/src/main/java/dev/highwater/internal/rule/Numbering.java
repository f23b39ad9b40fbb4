package dev.highwater.internal.rule;

import dev.highwater.internal.encoding.ColumnList;
import dev.highwater.internal.encoding.Encoding;
import dev.highwater.internal.encoding.Notes;
import dev.highwater.internal.encoding.Words;

/**
 * The arithmetic of a rule's sequence, which is its last order column, within a session, which is the columns before.
 * Orders are packed, and counts of numbers are unsigned.
 *
 * @param serialBits of the sequence, or 0 if it is not a serial
 * @param maxJump or {@link Times#FOREVER}
 * @param first the number that each session starts from, or {@link #ANY}
 */
public record Numbering(ColumnList order, int serialBits, long maxJump, long first) {
    public static final long ANY = -1;

    /** By how much one number is ahead of another, or 0 if it is not. Half a serial's range away is behind. */
    public static long ahead(int serialBits, long from, long to) {
        long mask = -1L >>> -serialBits;
        long distance = (to - from) & mask;
        return (serialBits == 0 ? to > from : distance <= mask >>> 1) ? distance : 0;
    }

    /** Whether a number that is not behind another is within this many of it. */
    public static boolean isWithin(int serialBits, long from, long to, long limit) {
        return !Times.isLonger((to - from) & (-1L >>> -serialBits), limit);
    }

    /** A count from the start of the sequence, as the column shows it. */
    public long wrap(long place) {
        return place & (-1L >>> -serialBits);
    }

    /** The reverse: of the places that a number can stand for, the nearest to this one. */
    public long placeNear(long place, long sequence) {
        return place + ((sequence - place) << -serialBits >> -serialBits);
    }

    public int comparePlaces(long place, long other) {
        return serialBits == 0 ? Long.compare(place, other) : Long.signum(place - other);
    }

    public boolean hasSequence(Words values) {
        return !Encoding.isNull(values.array(), indexIn(values));
    }

    public long sequence(Words values) {
        return values.get(indexIn(values));
    }

    public boolean shareSession(Words values, Words other) {
        int differs = order.size() == 1 ? -1 : Encoding.mismatch(values, other);
        return differs < 0 || differs >= indexIn(values);
    }

    /** Whether both have a sequence, in one session. */
    public boolean continues(Words from, Words to) {
        return shareSession(from, to) && hasSequence(from) && hasSequence(to);
    }

    /** Whether a row has jumped too far from the highest of its session, with no suspect to bear it out. */
    public boolean isStray(Words highest, Words row, Notes notes) {
        if (!continues(highest, row)) {
            return false;
        }
        long pastSuspect = notes.has(Notes.SUSPECTS) ? ahead(serialBits, notes.suspect, sequence(row)) : 0;
        return Times.isLonger(ahead(serialBits, sequence(highest), sequence(row)), maxJump)
                && (pastSuspect == 0 || Times.isLonger(pastSuspect, maxJump));
    }

    /** How many numbers a row skips after a maximum. A heartbeat misses its own number too. */
    public long missing(Words maximum, Words row, boolean heartbeat) {
        if (!continues(maximum, row)) {
            return missingAtStart(row, heartbeat);
        }
        long ahead = ahead(serialBits, sequence(maximum), sequence(row));
        return heartbeat || ahead == 0 ? ahead : ahead - 1;
    }

    /** The same for one that opens a life or a session. */
    public long missingAtStart(Words row, boolean heartbeat) {
        if (first == ANY || !hasSequence(row) || sequence(row) < first) {
            return 0;
        }
        return sequence(row) - first + (heartbeat ? 1 : 0);
    }

    /** Of so many missing numbers that end at a place, how many lie past another. */
    public long missingPast(long past, long end, long missing) {
        return comparePlaces(end, past) <= 0 ? 0 : Times.isLonger(missing, end - past) ? end - past : missing;
    }

    /** The last number that can be missing before a row or a heartbeat. */
    public long lastBefore(Words row, boolean heartbeat) {
        return wrap(sequence(row) - (heartbeat ? 0 : 1));
    }

    /** The first of so many numbers that end with this one. */
    public long firstOf(long count, long last) {
        return wrap(last - count + 1);
    }

    private int indexIn(Words values) {
        return order.offsetOf(order.size() - 1, values);
    }
}
