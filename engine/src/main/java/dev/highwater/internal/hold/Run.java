package dev.highwater.internal.hold;

import dev.highwater.internal.table.Arena;
import dev.highwater.internal.table.Memory;
import java.nio.LongBuffer;

/** Records of one size that lie end to end: added at the back, and removed at either end. */
final class Run {
    // They lie in linked blocks:  | next block | previous block | record | record | ... |
    // The block at the back always has room for one more, and only it can be empty.

    private static final int NEXT = 0;
    private static final int PREVIOUS = 1;
    private static final int LINK_WORDS = 2;
    private static final int BLOCK_WORDS = 2048;

    private final Arena arena;
    private final int recordWords;

    /** From the first record of a block to its last. */
    private final int reach;

    private long frontBlock;
    private long backBlock;
    private long front;
    private long end;

    Run(Memory memory, int recordWords) {
        this.recordWords = recordWords;
        arena = new Arena(memory, BLOCK_WORDS);
        reach = ((BLOCK_WORDS - LINK_WORDS) / recordWords - 1) * recordWords;
        frontBlock = arena.allocate();
        backBlock = frontBlock;
        front = frontBlock + LINK_WORDS;
        end = front;
    }

    boolean isEmpty() {
        return front == end;
    }

    LongBuffer page(long record) {
        return arena.page(record);
    }

    long get(long address) {
        return arena.get(address);
    }

    long first() {
        return front;
    }

    long last() {
        return end > backBlock + LINK_WORDS ? end - recordWords : arena.get(backBlock + PREVIOUS) + LINK_WORDS + reach;
    }

    /** The record after this one, or the {@link #end}. */
    long next(long record) {
        long block = record & -BLOCK_WORDS;
        return record < block + LINK_WORDS + reach ? record + recordWords : arena.get(block + NEXT) + LINK_WORDS;
    }

    /** Where to write the record that {@link #extend} then adds. */
    long end() {
        return end;
    }

    void extend() {
        if (end < backBlock + LINK_WORDS + reach) {
            end += recordWords;
            return;
        }
        long block = arena.allocate();
        arena.put(backBlock + NEXT, block);
        arena.put(block + PREVIOUS, backBlock);
        backBlock = block;
        end = block + LINK_WORDS;
    }

    void removeFirst() {
        if (front < frontBlock + LINK_WORDS + reach) {
            front += recordWords;
            return;
        }
        long spent = frontBlock;
        frontBlock = arena.get(spent + NEXT);
        front = frontBlock + LINK_WORDS;
        arena.free(spent, spent);
    }

    void removeLast() {
        long last = last();
        if (end == backBlock + LINK_WORDS) {
            long spent = backBlock;
            backBlock = arena.get(spent + PREVIOUS);
            arena.free(spent, spent);
        }
        end = last;
    }
}
