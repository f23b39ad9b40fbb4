package dev.highwater.internal.hold;

import static dev.highwater.internal.hold.Items.NONE;

import java.util.stream.LongStream;

/** A list of items, linked both ways through two of their words. */
final class Chain {
    private final Items items;
    private final int nextWord;
    private final int previousWord;
    private long first = NONE;
    private long last = NONE;

    Chain(Items items, int links) {
        this.items = items;
        nextWord = links;
        previousWord = links + 1;
    }

    long first() {
        return first;
    }

    long next(long item) {
        return items.get(item, nextWord);
    }

    LongStream stream() {
        return LongStream.iterate(first, item -> item != NONE, this::next);
    }

    /** Adds an item before another, or before none as the last. */
    void add(long item, long next) {
        join(next == NONE ? last : items.get(next, previousWord), item);
        join(item, next);
    }

    void remove(long item) {
        join(items.get(item, previousWord), next(item));
    }

    private void join(long item, long next) {
        if (item == NONE) {
            first = next;
        } else {
            items.set(item, nextWord, next);
        }
        if (next == NONE) {
            last = item;
        } else {
            items.set(next, previousWord, item);
        }
    }
}
