package dev.highwater.internal.table;

import dev.highwater.internal.encoding.Notes;
import java.nio.LongBuffer;

/** Finds a key that was last seen before a given time, without reading most of the table. One thread only. */
public final class Ages {
    // At a key limit, a verdict depends on whether any key is dead. The wheel can say so only after it has filed again
    // every key that was renewed, which for millions is a stall. So each run of slots, a leaf, has a word after its
    // segment's slots, with a time that is no later than any of its keys was seen. A key that holds rows is left out.
    //
    // Keeping those words exact costs some rows a scan of a leaf, so it is done only in a large table near its limit.
    // They start as unknown, and the keys that then fill the table's last quarter land in nearly every leaf.

    private static final int LEAF_SLOTS = 32;
    private static final long UNKNOWN = Long.MIN_VALUE;

    /** Up to this many keys, the wheel's answer comes in a few milliseconds at worst. */
    private static final long SMALL_LIMIT = 1 << 15;

    private final SlotFormat format;
    private final Directory directory;
    private long startSize = Long.MAX_VALUE;
    private long stopSize;
    private boolean kept;

    Ages(SlotFormat format, Directory directory) {
        this.format = format;
        this.directory = directory;
    }

    /** The words that a segment needs after its slots. */
    static int leaves(SlotFormat format) {
        return format.slots() / LEAF_SLOTS;
    }

    /** Has the ages kept whenever the table is near this many keys, if they are many. */
    public void keepNear(long limit) {
        if (limit > SMALL_LIMIT) {
            startSize = limit - limit / 4;
            stopSize = limit / 2;
        }
    }

    public boolean areKept() {
        return kept;
    }

    /** To be called when a slot's key, which had been seen at this time, is seen later. */
    public void renewed(LongBuffer words, int slot, long before) {
        if (kept && words.get(format.end() + leafOf(slot)) == before) {
            refresh(words, leafOf(slot));
        }
    }

    /** Gives the visitor one key that was seen at or before the horizon, if there is one. The ages must be kept. */
    public boolean visitOne(long horizon, KeyTable.SlotVisitor visitor) {
        for (int i = 0; i < directory.length(); i++) {
            LongBuffer words = directory.words[i];
            for (int leaf = directory.isFirst(i) ? leaves(format) - 1 : -1; leaf >= 0; leaf--) {
                int oldest = words.get(format.end() + leaf) <= horizon ? refresh(words, leaf) : -1;
                if (oldest >= 0 && format.seen(words, oldest) <= horizon) {
                    visitor.visit(words, oldest);
                    return true;
                }
            }
        }
        return false;
    }

    /** To be called when keys have come or gone between two slots, which leaves the table with so many. */
    void changed(LongBuffer words, int first, int last, long size) {
        if (kept) {
            int leaf = leafOf(first);
            for (refresh(words, leaf); leaf != leafOf(last); refresh(words, leaf)) {
                leaf = (leaf + 1) % leaves(format);
            }
            kept = size > stopSize;
        } else if (size >= startSize) {
            start();
        }
    }

    /** To be called when a segment is new. */
    void filled(LongBuffer words) {
        for (int leaf = 0; kept && leaf < leaves(format); leaf++) {
            refresh(words, leaf);
        }
    }

    void clear() {
        kept = false;
    }

    private void start() {
        kept = true;
        for (LongBuffer words : directory.words) {
            for (int leaf = 0; leaf < leaves(format); leaf++) {
                words.put(format.end() + leaf, UNKNOWN);
            }
        }
    }

    private int leafOf(int slot) {
        return slot / (LEAF_SLOTS * format.slotWords());
    }

    /** Makes the leaf's time exact, and returns the slot that has it, or -1 for an empty leaf. */
    private int refresh(LongBuffer words, int leaf) {
        int oldest = -1;
        long earliest = Long.MAX_VALUE;
        for (int i = leaf * LEAF_SLOTS; i < (leaf + 1) * LEAF_SLOTS; i++) {
            int slot = i * format.slotWords();
            // Whether a slot is free is a coin toss, so the test takes no branch.
            long key = words.get(slot) ^ SlotFormat.FREE;
            long used = (key | -key) >> 63;
            long seen = (format.seenUnless(words, slot, Notes.BACKLOG) & used) | (Long.MAX_VALUE & ~used);
            if (seen < earliest) {
                earliest = seen;
                oldest = slot;
            }
        }
        words.put(format.end() + leaf, earliest);
        return oldest;
    }
}
