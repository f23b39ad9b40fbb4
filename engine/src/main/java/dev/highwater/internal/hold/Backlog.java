package dev.highwater.internal.hold;

import static dev.highwater.internal.hold.Items.LEFT;
import static dev.highwater.internal.hold.Items.NONE;
import static dev.highwater.internal.hold.Items.PARENT;
import static dev.highwater.internal.hold.Items.RIGHT;

import dev.highwater.internal.encoding.Notes;
import dev.highwater.internal.encoding.Words;
import dev.highwater.internal.table.Arena;
import dev.highwater.internal.table.Memory;

/** One key's items, by rank. The one instance is pointed at each key in turn. */
public final class Backlog {
    // A treap, whose priorities are hashes of the items' addresses. Adding at the top and taking from the bottom, which
    // is nearly all that happens, take constant time on average. So does a slower line that brings a copy of each item
    // in
    // turn, because a search first tries the item after its last find.
    //
    //   record:  | root | first | last | last find | the highest item of the suspect's session |

    private static final int ROOT = 0;
    private static final int FIRST = 1;
    private static final int LAST = 2;
    private static final int FINGER = 3;
    private static final int SUSPECTED = 4;
    private static final int WORDS = 5;

    private final Items items;
    private final Arena arena;
    private long address = NONE;

    public Backlog(Items items, Memory memory) {
        this.items = items;
        arena = new Arena(memory, WORDS);
    }

    /** Turns to the key that has these flags. */
    public void open(long flags) {
        address = (flags >>> Notes.BACKLOG_SHIFT) - 1;
    }

    /** What the key's flags must have for that. */
    public long flags() {
        return (address + 1) << Notes.BACKLOG_SHIFT;
    }

    public boolean isEmpty() {
        return address == NONE;
    }

    public long first() {
        return get(FIRST);
    }

    public long last() {
        return get(LAST);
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
        return item == last() ? NONE : neighbour(item, RIGHT);
    }

    /** The last item comes before none. */
    public long previous(long item) {
        return item == NONE ? last() : item == first() ? NONE : neighbour(item, LEFT);
    }

    /** The lowest item that a row or a heartbeat does not rank above, if any. */
    public long ceiling(Words order, long place, boolean heartbeat) {
        if (isEmpty() || items.compare(order, place, heartbeat, last()) > 0) {
            return NONE;
        }
        long found = first();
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
        if (isEmpty() || items.compareSessions(order, last()) == 0) {
            return last();
        }
        long found = NONE;
        for (long item = get(ROOT); item != NONE; ) {
            int rank = items.compareSessions(order, item);
            found = rank == 0 ? item : found;
            item = items.get(item, rank < 0 ? LEFT : RIGHT);
        }
        return found;
    }

    /** Adds an item before another, or before none as the last. */
    public void add(long item, long next) {
        if (isEmpty()) {
            address = arena.allocate();
            for (int word = 0; word < WORDS; word++) {
                set(word, NONE);
            }
        }
        long previous = previous(next);
        items.set(item, LEFT, NONE);
        items.set(item, RIGHT, NONE);
        if (next != NONE && items.get(next, LEFT) == NONE) {
            link(next, LEFT, item);
        } else {
            link(previous, RIGHT, item);
        }
        if (previous == NONE) {
            set(FIRST, item);
        }
        if (next == NONE) {
            set(LAST, item);
        }
        while (items.get(item, PARENT) != NONE && priority(item) > priority(items.get(item, PARENT))) {
            rotateUp(item);
        }
    }

    public void remove(long item) {
        if (first() == last()) {
            arena.free(address, address);
            address = NONE;
            return;
        }
        if (item == first()) {
            set(FIRST, next(item));
        } else if (item == last()) {
            set(LAST, previous(item));
        }
        if (item == get(FINGER)) {
            set(FINGER, NONE);
        }
        set(SUSPECTED, NONE);
        long left;
        long right;
        while ((left = items.get(item, LEFT)) != NONE && (right = items.get(item, RIGHT)) != NONE) {
            rotateUp(priority(left) > priority(right) ? left : right);
        }
        link(items.get(item, PARENT), sideOf(item), left != NONE ? left : items.get(item, RIGHT));
    }

    private long search(Words order, long place, boolean heartbeat) {
        long found = NONE;
        for (long item = get(ROOT); item != NONE; ) {
            boolean above = items.compare(order, place, heartbeat, item) > 0;
            found = above ? found : item;
            item = items.get(item, above ? RIGHT : LEFT);
        }
        return found;
    }

    /** There must be one on that side. */
    private long neighbour(long item, int side) {
        long at = items.get(item, side);
        if (at == NONE) {
            at = item;
            while (sideOf(at) == side) {
                at = items.get(at, PARENT);
            }
            return items.get(at, PARENT);
        }
        while (items.get(at, opposite(side)) != NONE) {
            at = items.get(at, opposite(side));
        }
        return at;
    }

    private void rotateUp(long item) {
        long parent = items.get(item, PARENT);
        int side = sideOf(item);
        link(items.get(parent, PARENT), sideOf(parent), item);
        link(parent, side, items.get(item, opposite(side)));
        link(item, opposite(side), parent);
    }

    private void link(long parent, int side, long child) {
        if (parent == NONE) {
            set(ROOT, child);
        } else {
            items.set(parent, side, child);
        }
        if (child != NONE) {
            items.set(child, PARENT, parent);
        }
    }

    private int sideOf(long item) {
        long parent = items.get(item, PARENT);
        return parent != NONE && items.get(parent, LEFT) == item ? LEFT : RIGHT;
    }

    private static int opposite(int side) {
        return LEFT + RIGHT - side;
    }

    private static long priority(long item) {
        long mixed = item * 0x9E37_79B9_7F4A_7C15L;
        return (mixed ^ mixed >>> 32) * 0xD6E8_FEB8_6659_FD93L;
    }

    private long get(int word) {
        return isEmpty() ? NONE : arena.get(address + word);
    }

    private void set(int word, long item) {
        arena.put(address + word, item);
    }
}
