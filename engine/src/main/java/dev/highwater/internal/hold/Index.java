package dev.highwater.internal.hold;

import static dev.highwater.internal.hold.Items.LEFT;
import static dev.highwater.internal.hold.Items.NEXT;
import static dev.highwater.internal.hold.Items.NONE;
import static dev.highwater.internal.hold.Items.PARENT;
import static dev.highwater.internal.hold.Items.RIGHT;

import dev.highwater.internal.table.Arena;

/** A search tree over a random quarter of a {@link Backlog}'s items, from which the others are a few links away. */
final class Index {
    // A treap, whose priorities are hashes of the items' addresses, cut off below the top quarter of those. Adding at
    // the top and taking from the bottom, which is nearly all that happens, take constant time on average.

    /** Its own words, which begin the backlog's record: the root, and the highest item in the tree. */
    static final int WORDS = 2;

    private static final int ROOT = 0;
    private static final int HIGHEST = 1;

    private final Items items;
    private final Arena records;

    Index(Items items, Arena records) {
        this.items = items;
        this.records = records;
    }

    static boolean takes(long item) {
        return priority(item) > Long.MAX_VALUE / 2;
    }

    long root(long record) {
        return records.get(record + ROOT);
    }

    /** Adds an item that it {@link #takes}, and that is in the backlog's list already. */
    void add(long record, long item) {
        long above = items.get(item, NEXT);
        while (above != NONE && !takes(above)) {
            above = items.get(above, NEXT);
        }
        items.set(item, LEFT, NONE);
        items.set(item, RIGHT, NONE);
        if (above == NONE) {
            link(record, records.get(record + HIGHEST), RIGHT, item);
            records.put(record + HIGHEST, item);
        } else if (items.get(above, LEFT) == NONE) {
            link(record, above, LEFT, item);
        } else {
            link(record, highestUnder(items.get(above, LEFT)), RIGHT, item);
        }
        while (items.get(item, PARENT) != NONE && priority(item) > priority(items.get(item, PARENT))) {
            rotateUp(record, item);
        }
    }

    void remove(long record, long item) {
        long left = items.get(item, LEFT);
        if (item == records.get(record + HIGHEST)) {
            records.put(record + HIGHEST, left == NONE ? items.get(item, PARENT) : highestUnder(left));
        }
        for (long right; left != NONE && (right = items.get(item, RIGHT)) != NONE; left = items.get(item, LEFT)) {
            rotateUp(record, priority(left) > priority(right) ? left : right);
        }
        link(record, items.get(item, PARENT), sideOf(item), left != NONE ? left : items.get(item, RIGHT));
    }

    private long highestUnder(long top) {
        long item = top;
        while (items.get(item, RIGHT) != NONE) {
            item = items.get(item, RIGHT);
        }
        return item;
    }

    private void rotateUp(long record, long item) {
        long parent = items.get(item, PARENT);
        int side = sideOf(item);
        int opposite = LEFT + RIGHT - side;
        link(record, items.get(parent, PARENT), sideOf(parent), item);
        link(record, parent, side, items.get(item, opposite));
        link(record, item, opposite, parent);
    }

    private void link(long record, long parent, int side, long child) {
        if (parent == NONE) {
            records.put(record + ROOT, child);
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

    private static long priority(long item) {
        long mixed = item * 0x9E37_79B9_7F4A_7C15L;
        return (mixed ^ mixed >>> 32) * 0xD6E8_FEB8_6659_FD93L;
    }
}
