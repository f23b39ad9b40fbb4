package dev.highwater.internal.time;

import java.util.Arrays;

/** Partition numbers in the order they were last added. Any of them leaves or goes to the back in constant time. */
final class IdQueue {
    // A ring of links, closed by one entry past the highest number.

    private static final int OUT = -1;

    private final int end;
    private final int[] next;
    private final int[] previous;

    IdQueue(int limit) {
        end = limit;
        next = new int[limit + 1];
        previous = new int[limit + 1];
        clear();
    }

    boolean isEmpty() {
        return next[end] == end;
    }

    int first() {
        return next[end];
    }

    void moveToBack(int id) {
        if (previous[end] != id) {
            remove(id);
            previous[id] = previous[end];
            next[id] = end;
            next[previous[end]] = id;
            previous[end] = id;
        }
    }

    void remove(int id) {
        if (next[id] != OUT) {
            next[previous[id]] = next[id];
            previous[next[id]] = previous[id];
            next[id] = OUT;
        }
    }

    void clear() {
        Arrays.fill(next, OUT);
        next[end] = end;
        previous[end] = end;
    }
}
