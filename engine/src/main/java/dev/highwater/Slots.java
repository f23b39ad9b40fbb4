package dev.highwater;

import dev.highwater.internal.KeyHash;
import dev.highwater.internal.Words;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** The preallocated storage of the ring. Whoever the sequencer gives a slot to may use it; nothing here synchronises. */
final class Slots {
    // A slot has a small head and a large tail. The heads lie end to end, so that a stream of ordinary rows crosses
    // between cores in as few cache lines as it can. A tail is touched only by a payload or by unusually long values.
    //
    //   head:  | shape | event time | handle | clock, if used | key words, order words, if they fit |
    //   tail:  | payload | key words, order words, if they did not fit |
    //   shape: | payload bytes (22 bits) | order words (14) | key words (14) | partition (10) | kind (4) |

    static final int MAX_ROW_BYTES = 2 * 1024 * 1024;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
    private static final Entry.Kind[] KINDS = Entry.Kind.values();

    private static final int PARTITION_SHIFT = 4;
    private static final int KEY_SHIFT = 14;
    private static final int ORDER_SHIFT = 28;
    private static final int PAYLOAD_SHIFT = 42;

    /** The shape of a narrow row, but for its payload. */
    private static final long NARROW_ROW = 1L << ORDER_SHIFT | 1L << KEY_SHIFT | Entry.Kind.ROW.code;

    private final long[] heads;
    private final byte[] tails;
    private final @Nullable SnapshotRequest[] requests;
    private final int mask;
    private final int maxRowBytes;
    private final boolean hasClock;
    private final int valuesOffset;
    private final int inlineWords;
    private final int stride;

    Slots(Rule rule, int size, int maxRowBytes) {
        this.maxRowBytes = maxRowBytes;
        mask = size - 1;
        hasClock = rule.usesClock();
        valuesOffset = hasClock ? 4 : 3;
        inlineWords = rule.layout.key.inlineWords + rule.layout.order.inlineWords;
        stride = valuesOffset + inlineWords;
        if ((long) size * Math.max(maxRowBytes, stride) > 1 << 30) {
            throw new IllegalArgumentException("a ring of " + size + " rows of " + maxRowBytes
                    + " bytes is over 1 GiB. Lower ringSize or maxRowBytes.");
        }
        heads = new long[size * stride];
        tails = new byte[size * maxRowBytes];
        requests = new SnapshotRequest[size];
    }

    static int bytesOf(Entry entry) {
        return entry.payloadLength + Long.BYTES * (entry.key.length() + entry.order.length());
    }

    int maxRowBytes() {
        return maxRowBytes;
    }

    /** An entry to {@link #read} into. Its payload is not copied, so it lasts until the slot is released. */
    Entry newReader() {
        var entry = new Entry();
        entry.payload = tails;
        return entry;
    }

    /** The entry must be no larger than {@link #maxRowBytes}. */
    void write(long sequence, Entry entry) {
        int index = (int) sequence & mask;
        int at = index * stride;
        int keyWords = entry.key.length();
        int orderWords = entry.order.length();
        heads[at] = (long) entry.payloadLength << PAYLOAD_SHIFT
                | (long) orderWords << ORDER_SHIFT
                | (long) keyWords << KEY_SHIFT
                | (long) entry.partition << PARTITION_SHIFT
                | entry.kind.code;
        heads[at + 1] = entry.eventTime;
        heads[at + 2] = entry.handle;
        if (hasClock) {
            heads[at + 3] = entry.clock;
        }
        if (keyWords + orderWords <= inlineWords) {
            entry.key.copyTo(heads, at + valuesOffset);
            entry.order.copyTo(heads, at + valuesOffset + keyWords);
        } else {
            writeTail(entry.order, writeTail(entry.key, index * maxRowBytes + entry.payloadLength));
        }
        if (entry.payloadLength > 0) {
            System.arraycopy(entry.payload, 0, tails, index * maxRowBytes, entry.payloadLength);
        }
        if (entry.request != null) {
            requests[index] = entry.request;
        }
    }

    void writeNothing(long sequence) {
        heads[head(sequence)] = Entry.Kind.NOTHING.code;
    }

    boolean isRow(long sequence) {
        return (heads[head(sequence)] & 0xF) == Entry.Kind.ROW.code;
    }

    /** Whether the slot holds a row with one word of key, one of order and no partition. */
    boolean isNarrowRow(long sequence) {
        return (heads[head(sequence)] & ~(-1L << PAYLOAD_SHIFT)) == NARROW_ROW;
    }

    long narrowKey(long sequence) {
        return heads[head(sequence) + valuesOffset];
    }

    long narrowOrder(long sequence) {
        return heads[head(sequence) + valuesOffset + 1];
    }

    long eventTime(long sequence) {
        return heads[head(sequence) + 1];
    }

    /** Fills all of the entry but its kind, which is left as a row's. */
    void read(long sequence, Entry entry) {
        int index = (int) sequence & mask;
        int at = index * stride;
        long shape = heads[at];
        int keyWords = keyWords(shape);
        int orderWords = orderWords(shape);
        entry.partition = (int) shape >>> PARTITION_SHIFT & 0x3FF;
        entry.payloadLength = (int) (shape >>> PAYLOAD_SHIFT);
        entry.payloadOffset = index * maxRowBytes;
        entry.eventTime = heads[at + 1];
        entry.handle = heads[at + 2];
        if (hasClock) {
            entry.clock = heads[at + 3];
        }
        if (keyWords + orderWords <= inlineWords) {
            entry.key.set(heads, at + valuesOffset, keyWords);
            entry.order.set(heads, at + valuesOffset + keyWords, orderWords);
        } else {
            int keyAt = entry.payloadOffset + entry.payloadLength;
            readTail(readTail(keyAt, keyWords, entry.key), orderWords, entry.order);
        }
    }

    void readCommand(long sequence, Entry entry) {
        int index = (int) sequence & mask;
        read(sequence, entry);
        entry.kind = KINDS[(int) heads[index * stride] & 0xF];
        entry.request = requests[index];
        requests[index] = null;
    }

    /** The hash of the slot's key, as a hint only: it is wrong for a key in the tail. */
    long hashHint(long sequence, KeyHash hasher) {
        int at = head(sequence);
        return hasher.of(heads, at + valuesOffset, Math.min(keyWords(heads[at]), inlineWords));
    }

    private int head(long sequence) {
        return ((int) sequence & mask) * stride;
    }

    private int writeTail(Words words, int at) {
        for (int i = 0; i < words.length(); i++) {
            WORDS.set(tails, at + i * Long.BYTES, words.get(i));
        }
        return at + words.length() * Long.BYTES;
    }

    private int readTail(int at, int count, Words into) {
        long[] words = into.resize(count);
        for (int i = 0; i < count; i++) {
            words[i] = (long) WORDS.get(tails, at + i * Long.BYTES);
        }
        return at + count * Long.BYTES;
    }

    private static int keyWords(long shape) {
        return (int) shape >>> KEY_SHIFT & 0x3FFF;
    }

    private static int orderWords(long shape) {
        return (int) (shape >>> ORDER_SHIFT) & 0x3FFF;
    }
}
