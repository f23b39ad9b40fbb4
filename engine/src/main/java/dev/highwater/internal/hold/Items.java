package dev.highwater.internal.hold;

import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.encoding.Words;
import dev.highwater.internal.rule.Numbering;
import dev.highwater.internal.rule.Outcome;
import dev.highwater.internal.rule.Plan;
import dev.highwater.internal.table.Arena;
import dev.highwater.internal.table.Memory;

/** The rows and heartbeats that wait behind holes, each named by its address. One thread only; allocates only to grow. */
public final class Items {
    public static final long NONE = Arena.NONE;

    // The flags.
    public static final long HEARTBEAT = 1;

    /** Its key has stalled at it, or beyond. */
    public static final long STALLED = 1 << 1;

    /** It has a {@link #told} place. */
    public static final long TOLD = 1 << 2;

    /** The hole before it has a timer for asking. */
    static final long TIMED = 1 << 3;

    // The words of an item: its links and its facts, then its row. Those that most items use lie next to the row.
    static final int TIMER_LINKS = 0;
    static final int TIMED_SINCE = 2;
    static final int TOLD_PLACE = 3;
    static final int PARENT = 4;
    static final int LEFT = 5;
    static final int RIGHT = 6;
    static final int PLACE = 7;
    static final int NEXT = 8;
    static final int PREVIOUS = 9;

    /** The flags (8 bits), and above them how often its hole has been asked for. */
    static final int STATE = 10;

    static final int LINE_LINKS = 11;
    static final int HELD_SINCE = 13;
    private static final int ROW = 14;

    static final int ATTEMPTS_SHIFT = 8;

    private final Arena arena;
    private final Lockers lockers;
    private final Plan plan;
    private final Numbering numbering;
    private final boolean hasSessions;
    private final Entry one;
    private final Entry other;
    private long size;

    public Items(Plan plan, Memory memory) {
        this.plan = plan;
        lockers = new Lockers(plan, memory);
        arena = new Arena(memory, ROW + lockers.words);
        numbering = plan.decision().numbering();
        hasSessions = plan.order().size() > 1;
        one = plan.newEntry();
        other = plan.newEntry();
    }

    public long size() {
        return size;
    }

    public long bytes() {
        return lockers.bytes(size);
    }

    /** The place is the row's sequence, with a serial's laps counted. */
    public long add(Entry row, long place, long flags) {
        long item = arena.allocate();
        lockers.write(arena.page(item), Arena.offset(item) + ROW, row);
        set(item, PLACE, place);
        set(item, STATE, flags);
        size++;
        return item;
    }

    /** Reads an item that nothing links to any more, and frees it. */
    public void take(long item, Entry into) {
        lockers.take(arena.page(item), Arena.offset(item) + ROW, into);
        arena.free(item, item);
        size--;
    }

    public Entry read(long item, Entry into) {
        lockers.read(arena.page(item), Arena.offset(item) + ROW, into);
        return into;
    }

    public void readKey(long item, Entry into) {
        lockers.read(arena.page(item), Arena.offset(item) + ROW, into, into.key);
    }

    /** Returns the order, packed. */
    public Words readOrder(long item, Entry into) {
        lockers.read(arena.page(item), Arena.offset(item) + ROW, into, into.order);
        return into.order.packed();
    }

    public long place(long item) {
        return get(item, PLACE);
    }

    /** The highest place that can be missing before it. */
    public long holeEnd(long item) {
        return place(item) - (is(item, HEARTBEAT) ? 0 : 1);
    }

    public boolean is(long item, long flag) {
        return (get(item, STATE) & flag) != 0;
    }

    public long flags(long item, long mask) {
        return get(item, STATE) & mask;
    }

    public void mark(long item, long flag, boolean on) {
        set(item, STATE, (get(item, STATE) & ~flag) | (on ? flag : 0));
    }

    /** The place up to which losses before it have been reported. */
    public long told(long item) {
        return get(item, TOLD_PLACE);
    }

    public void tell(long item, long place) {
        mark(item, TOLD, true);
        set(item, TOLD_PLACE, place);
    }

    /** Whether there is such a neighbour, and it is of the item's session. */
    public boolean shareSession(long item, long neighbour) {
        return neighbour != NONE && (!hasSessions || compareSessions(readOrder(item, other), neighbour) == 0);
    }

    /** How the session of a packed order ranks against an item's. */
    public int compareSessions(Words order, long item) {
        if (!hasSessions || numbering.shareSession(order, readOrder(item, one))) {
            return 0;
        }
        return Outcome.passed(plan.decision().rank(plan.shape(), order, one.order.packed())) ? 1 : -1;
    }

    /** How a row or a heartbeat ranks against an item. At one place, the heartbeat is the higher. */
    public int compare(Words order, long place, boolean heartbeat, long item) {
        int rank = compareSessions(order, item);
        rank = rank != 0 ? rank : numbering.comparePlaces(place, place(item));
        return rank != 0 ? rank : Boolean.compare(heartbeat, is(item, HEARTBEAT));
    }

    long get(long item, int word) {
        return arena.get(item + word);
    }

    void set(long item, int word, long value) {
        arena.put(item + word, value);
    }
}
