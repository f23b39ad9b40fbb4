package dev.highwater.internal.hold;

import dev.highwater.internal.table.Arena;
import dev.highwater.internal.table.Memory;
import java.nio.LongBuffer;

/** Records of one size, given back by time and then by the arrival number that each has as its first word. */
final class Heap {
    // A four-way heap of nodes, each | time | record |. The root is node 3, so that siblings share a cache line.

    private static final int WAYS = 4;
    private static final int NODE_WORDS = 2;
    private static final int ROOT = WAYS - 1;

    private final Arena records;
    private final Arena nodes;
    private long end = ROOT;

    Heap(Memory memory, int recordWords) {
        records = new Arena(memory, recordWords);
        nodes = new Arena(memory, NODE_WORDS);
    }

    boolean isEmpty() {
        return end == ROOT;
    }

    LongBuffer page(long record) {
        return records.page(record);
    }

    /** A record to fill and then to {@link #add}, which cannot fail. */
    long allocate() {
        nodes.reserve((end + 1) * NODE_WORDS);
        return records.allocate();
    }

    void add(long record, long time) {
        rise(end++, record, time);
    }

    long first() {
        return recordAt(ROOT);
    }

    /** The end of time if there is none. */
    long firstTime() {
        return isEmpty() ? Long.MAX_VALUE : timeAt(ROOT);
    }

    long arrivalOf(long record) {
        return records.get(record);
    }

    /** The gap sinks to a leaf and the last node rises from there, since that is nearly always where it belongs. */
    void removeFirst() {
        long removed = first();
        long gap = ROOT;
        end--;
        for (long child; (child = (gap - ROOT + 1) * WAYS) < end; ) {
            long least = leastFrom(child);
            set(gap, recordAt(least), timeAt(least));
            gap = least;
        }
        if (!isEmpty()) {
            rise(gap, recordAt(end), timeAt(end));
        }
        records.free(removed, removed);
    }

    private long leastFrom(long firstChild) {
        LongBuffer page = nodes.page(firstChild * NODE_WORDS);
        int at = Arena.offset(firstChild * NODE_WORDS);
        int stop = at + (int) Math.min(WAYS, end - firstChild) * NODE_WORDS;
        int least = at;
        long leastTime = page.get(at);
        for (int i = at + NODE_WORDS; i < stop; i += NODE_WORDS) {
            long time = page.get(i);
            if (time == leastTime && arrivalOf(page.get(i + 1)) < arrivalOf(page.get(least + 1))) {
                least = i;
            }
            least = time < leastTime ? i : least;
            leastTime = Math.min(time, leastTime);
        }
        return firstChild + (least - at) / NODE_WORDS;
    }

    private void rise(long from, long record, long time) {
        long gap = from;
        while (gap > ROOT) {
            long parent = gap / WAYS + ROOT - 1;
            long parentTime = timeAt(parent);
            if (parentTime < time || (parentTime == time && arrivalOf(recordAt(parent)) < arrivalOf(record))) {
                break;
            }
            set(gap, recordAt(parent), parentTime);
            gap = parent;
        }
        set(gap, record, time);
    }

    private long timeAt(long node) {
        return nodes.get(node * NODE_WORDS);
    }

    private long recordAt(long node) {
        return nodes.get(node * NODE_WORDS + 1);
    }

    private void set(long node, long record, long time) {
        nodes.put(node * NODE_WORDS, time);
        nodes.put(node * NODE_WORDS + 1, record);
    }
}
