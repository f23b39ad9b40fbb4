package dev.highwater.internal.hold;

import static dev.highwater.internal.hold.Items.LEFT;
import static dev.highwater.internal.hold.Items.NEXT;
import static dev.highwater.internal.hold.Items.NONE;
import static dev.highwater.internal.hold.Items.PREVIOUS;
import static dev.highwater.internal.hold.Items.RIGHT;

import dev.highwater.internal.encoding.Notes;
import dev.highwater.internal.encoding.Words;
import dev.highwater.internal.table.Arena;
import dev.highwater.internal.table.Memory;

/** One key's items, by rank. The one instance is pointed at each key in turn. */
public final class Backlog {
    // A list linked both ways, with an index to search it. A slower line that brings a copy of each item in turn needs
    // no search, because the item after the last find is tried first.
    //
    //   record:  | the index | first | last | last find | the highest item of the suspect's session |

    private static final int FIRST = Index.WORDS;
    private static final int LAST = FIRST + 1;
    private static final int FINGER = FIRST + 2;
    private static final int SUSPECTED = FIRST + 3;
    private static final int WORDS = FIRST + 4;

    private final Items items;
    private final Arena arena;
    private final Index index;
    private long address = NONE;

    // As in the record.
    private long first = NONE;
    private long last = NONE;

    public Backlog(Items items, Memory memory) {
        this.items = items;
        arena = new Arena(memory, WORDS);
        index = new Index(items, arena);
    }

    /** Turns to the key that has these flags. */
    public void open(long flags) {
        address = (flags >>> Notes.BACKLOG_SHIFT) - 1;
        first = get(FIRST);
        last = get(LAST);
    }

    /** What the key's flags must have for that. */
    public long flags() {
        return (address + 1) << Notes.BACKLOG_SHIFT;
    }

    public boolean isEmpty() {
        return address == NONE;
    }

    public long first() {
        return first;
    }

    public long last() {
        return last;
    }

    /** The highest item of the session that the key's suspect is in, if it has one, and there are items of that session. */
    public long suspected() {
        return get(SUSPECTED);
    }

    public void suspected(long item) {
        if (!isEmpty()) {
            set(SUSPECTED, item);
        }
    }

    public long next(long item) {
        return items.get(item, NEXT);
    }

    /** The last item comes before none. */
    public long previous(long item) {
        return item == NONE ? last : items.get(item, PREVIOUS);
    }

    /** The lowest item that a row or a heartbeat does not rank above, if any. */
    public long ceiling(Words order, long place, boolean heartbeat) {
        if (isEmpty() || items.compare(order, place, heartbeat, last) > 0) {
            return NONE;
        }
        long found = first;
        if (items.compare(order, place, heartbeat, found) > 0) {
            long finger = get(FINGER);
            found = finger != NONE && items.compare(order, place, heartbeat, finger) > 0 ? next(finger) : NONE;
            if (found == NONE || items.compare(order, place, heartbeat, found) > 0) {
                found = search(order, place, heartbeat);
            }
        }
        set(FINGER, found);
        return found;
    }

    /** The highest item of an order's session, if any. */
    public long highestInSession(Words order) {
        if (isEmpty() || items.compareSessions(order, last) == 0) {
            return last;
        }
        long found = NONE;
        for (long item = index.root(address); item != NONE; ) {
            boolean below = items.compareSessions(order, item) < 0;
            found = below ? found : item;
            item = items.get(item, below ? LEFT : RIGHT);
        }
        for (long item; (item = after(found)) != NONE && items.compareSessions(order, item) >= 0; ) {
            found = item;
        }
        return found != NONE && items.compareSessions(order, found) == 0 ? found : NONE;
    }

    /** Adds an item before another, or before none as the last. */
    public void add(long item, long next) {
        if (isEmpty()) {
            address = arena.allocate();
            for (int word = 0; word < WORDS; word++) {
                set(word, NONE);
            }
        }
        join(previous(next), item);
        join(item, next);
        if (Index.takes(item)) {
            index.add(address, item);
        }
    }

    public void remove(long item) {
        if (first == last) {
            arena.free(address, address);
            open(0);
            return;
        }
        if (item == get(FINGER)) {
            set(FINGER, NONE);
        }
        set(SUSPECTED, NONE);
        join(previous(item), next(item));
        if (Index.takes(item)) {
            index.remove(address, item);
        }
    }

    /** For one that does not rank above the last item. */
    private long search(Words order, long place, boolean heartbeat) {
        long below = NONE;
        for (long item = index.root(address); item != NONE; ) {
            boolean above = items.compare(order, place, heartbeat, item) > 0;
            below = above ? item : below;
            item = items.get(item, above ? RIGHT : LEFT);
        }
        long found = after(below);
        while (items.compare(order, place, heartbeat, found) > 0) {
            found = next(found);
        }
        return found;
    }

    /** The first item comes after none. */
    private long after(long item) {
        return item == NONE ? first : next(item);
    }

    private void join(long item, long next) {
        if (item == NONE) {
            first = next;
            set(FIRST, next);
        } else {
            items.set(item, NEXT, next);
        }
        if (next == NONE) {
            last = item;
            set(LAST, item);
        } else {
            items.set(next, PREVIOUS, item);
        }
    }

    private long get(int word) {
        return isEmpty() ? NONE : arena.get(address + word);
    }

    private void set(int word, long item) {
        arena.put(address + word, item);
    }
}
