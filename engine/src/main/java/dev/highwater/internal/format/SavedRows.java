package dev.highwater.internal.format;

import dev.highwater.StateException;
import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.encoding.Words;
import dev.highwater.internal.rule.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A snapshot's held rows, as words in blocks on the heap just as they lie in its file. */
public final class SavedRows {
    // One run of words, cut into blocks anywhere. It is empty, or else:  | kind | the holder's words and rows ... |
    //
    //   row:  | payload bytes << 32 + partition | handle | event time | clock | key length << 32 + order length | key |
    // order |
    // payload |

    public static final SavedRows NONE = new SavedRows(List.of(), 0);

    // The kinds.
    public static final long SORTED = 1;
    public static final long WAITING = 2;

    /** Of rows, without heartbeats. */
    public final long count;

    final List<long[]> blocks;

    SavedRows(List<long[]> blocks, long count) {
        this.blocks = blocks;
        this.count = count;
    }

    public boolean isEmpty() {
        return blocks.isEmpty();
    }

    /** Whether a rule has anything to take in from here. Refuses one that could not go on holding the rows. */
    public boolean areFor(Shape shape) {
        boolean sorted = !isEmpty() && blocks.get(0)[0] == SORTED;
        boolean holdable = !isEmpty() && shape.has(sorted ? Shape.SORTS : Shape.WAITS);
        if (count > 0 && !holdable) {
            throw new StateException("the snapshot holds " + count + " rows that only a rule with "
                    + (sorted ? "sortByEventTime" : "waitForGaps")
                    + " can hold. Restore it under such a rule, and call releaseHeld before the next snapshot.");
        }
        return holdable;
    }

    /** Starts just past the kind. There must be rows. */
    public Reader newReader() {
        var reader = new Reader();
        reader.word();
        return reader;
    }

    public final class Reader {
        private final Words value = new Words();
        private int block;
        private int at;

        public boolean hasMore() {
            return block < blocks.size();
        }

        public long word() {
            long[] words = blocks.get(block);
            long word = words[at++];
            if (at == words.length) {
                block++;
                at = 0;
            }
            return word;
        }

        public Entry row(Entry into) {
            long header = word();
            into.begin(0);
            into.partition((int) header);
            into.words[Entry.HANDLE] = word();
            into.eventTime(word());
            into.clock(word());
            long lengths = word();
            into.key.set(words((int) (lengths >>> Integer.SIZE)));
            into.order.set(words((int) lengths));
            int payloadBytes = (int) (header >>> Integer.SIZE);
            into.unpackPayload(words(Entry.wordsFor(payloadBytes)), payloadBytes);
            return into;
        }

        private Words words(int length) {
            value.clear();
            while (value.length() < length) {
                value.add(word());
            }
            return value;
        }
    }

    public static final class Writer {
        private final List<long[]> blocks = new ArrayList<>();
        private final Words open = new Words();
        private final Words payload = new Words();

        public Writer(long kind) {
            word(kind);
        }

        public void word(long word) {
            if (open.length() == SavedKeys.MAX_BLOCK_WORDS) {
                seal();
            }
            open.add(word);
        }

        public void row(Entry row) {
            word((long) row.payloadLength() << Integer.SIZE | row.partition());
            word(row.words[Entry.HANDLE]);
            word(row.eventTime());
            word(row.clock());
            word((long) row.key.packed().length() << Integer.SIZE
                    | row.order.packed().length());
            words(row.key.packed());
            words(row.order.packed());
            words(row.packPayload(payload));
        }

        public SavedRows finish(long count) {
            seal();
            return new SavedRows(blocks, count);
        }

        private void words(Words words) {
            for (int i = 0; i < words.length(); i++) {
                word(words.get(i));
            }
        }

        private void seal() {
            blocks.add(Arrays.copyOf(open.array(), open.length()));
            open.clear();
        }
    }
}
