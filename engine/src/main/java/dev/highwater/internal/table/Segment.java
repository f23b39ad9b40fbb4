package dev.highwater.internal.table;

import java.nio.LongBuffer;

/** One fixed-size piece of the table, probed linearly and in a circle. */
final class Segment {
    final LongBuffer words;

    int size;

    /** How many low bits of the directory index all keys here share. */
    int depth;

    private final SlotFormat format;

    Segment(Memory memory, SlotFormat format) {
        this.format = format;
        // The ages come after the slots, and take a few lines at least, so that reading ahead of a slot needs no test.
        words = memory.allocate(format.end() + Math.max(Ages.leaves(format), Prefetcher.MAX_LINES * Memory.LINE_WORDS));
        clear();
    }

    void forEach(KeyTable.SlotVisitor visitor) {
        for (int slot = 0; slot < format.end(); slot += format.slotWords()) {
            if (!SlotFormat.isFree(words, slot)) {
                visitor.visit(words, slot);
            }
        }
    }

    void clear() {
        for (int slot = 0; slot < format.end(); slot += format.slotWords()) {
            words.put(slot, SlotFormat.FREE);
        }
        size = 0;
    }
}
