package dev.highwater.internal.format;

import dev.highwater.internal.encoding.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A snapshot's keys, packed into blocks of words on the heap just as they lie in its file. */
public final class SavedKeys {
    // A block holds whole records:  | key length << 32 + maximum length | seen | key words | maximum words |
    //
    // The maximum's words end with the key's Notes, if it has any.

    /** Room for the largest record, and small enough not to be a humongous object. */
    static final int MAX_BLOCK_WORDS = 32 * 1024;

    final List<long[]> blocks;
    public final long count;

    public interface Reader {
        void read(Words key, Words maximum, long seen);
    }

    SavedKeys(List<long[]> blocks, long count) {
        this.blocks = blocks;
        this.count = count;
    }

    /** Gives the reader each record in turn, in the same two sequences, which it may change. */
    public void forEach(Reader reader) {
        var key = new Words();
        var maximum = new Words();
        for (long[] block : blocks) {
            for (int at = 0; at < block.length; ) {
                key.set(block, at + 2, (int) (block[at] >>> Integer.SIZE));
                maximum.set(block, at + 2 + key.length(), (int) block[at]);
                long seen = block[at + 1];
                at += 2 + key.length() + maximum.length();
                reader.read(key, maximum, seen);
            }
        }
    }

    public static final class Packer {
        private final List<long[]> blocks = new ArrayList<>();
        private long[] open = new long[0];
        private int used;
        private long count;

        public void add(Words key, Words maximum, long seen) {
            int length = 2 + key.length() + maximum.length();
            if (used + length > open.length) {
                makeRoom(length);
            }
            open[used++] = (long) key.length() << Integer.SIZE | maximum.length();
            open[used++] = seen;
            append(key);
            append(maximum);
            count++;
        }

        public SavedKeys finish() {
            if (used > 0) {
                seal();
            }
            return new SavedKeys(blocks, count);
        }

        /** The open block doubles up to its full size, so that a few keys cost little. */
        private void makeRoom(int length) {
            if (used + length > MAX_BLOCK_WORDS) {
                seal();
            }
            if (used + length > open.length) {
                open = Arrays.copyOf(open, Math.min(2 * (used + length), MAX_BLOCK_WORDS));
            }
        }

        private void append(Words words) {
            words.copyTo(open, used);
            used += words.length();
        }

        private void seal() {
            blocks.add(Arrays.copyOf(open, used));
            used = 0;
        }
    }
}
