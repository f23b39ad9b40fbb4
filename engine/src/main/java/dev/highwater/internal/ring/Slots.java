package dev.highwater.internal.ring;

import dev.highwater.internal.core.Command;
import dev.highwater.internal.core.SnapshotRequest;
import dev.highwater.internal.encoding.Encoding;
import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.encoding.Words;
import dev.highwater.internal.rule.Plan;
import dev.highwater.internal.table.KeyHash;
import dev.highwater.internal.table.Memory;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** The preallocated storage of the ring. Whoever the sequencer gives a slot to may use it; nothing here synchronises. */
final class Slots {
    // A slot has a small head and a large tail. The heads lie end to end, so that a stream of ordinary rows crosses
    // between cores in as few cache lines as it can. A tail is touched only by a payload or by a spilled value.
    //
    //   head:  the words of an Entry, without the clock unless the rule uses it or the rows carry it
    //   tail:  | payload | key, packed, if it is spilled | order, likewise |
    //
    // In the head, a spilled value has its length in the lower half of its first word.

    private static final VarHandle TAIL_WORDS =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

    /** Every head has this many words, and most have no more. */
    private static final int SHORTEST_HEAD = Entry.KEY + 2;

    private final Plan plan;
    private final long[] heads;
    private final byte[] tails;
    private final @Nullable SnapshotRequest[] requests;
    private final int mask;
    private final int headWords;
    private final int tailBytes;
    private final int keyWords;

    /** A row with inline values and no more payload than this fits, however short those values are. */
    private final int surePayloadBytes;

    Slots(Plan plan, int size, int maxRowBytes) {
        this.plan = plan;
        mask = size - 1;
        headWords = Entry.length(
                plan.key(), plan.order(), plan.needsClock() || plan.timing().clockInRows());
        tailBytes = maxRowBytes;
        keyWords = plan.key().width;
        surePayloadBytes = maxRowBytes - Long.BYTES * (plan.key().width + plan.order().width);
        if ((long) size * Math.max(maxRowBytes, headWords) > 1 << 30) {
            throw new IllegalArgumentException("a ring of " + size + " rows of " + maxRowBytes
                    + " bytes is over 1 GiB. Lower ringSize or maxRowBytes.");
        }
        heads = new long[size * headWords];
        tails = new byte[size * tailBytes];
        requests = new SnapshotRequest[size];
    }

    /** Why the entry is too large for a slot, or null if it is not. */
    @Nullable
    String refusalOf(Entry entry) {
        if (entry.isSelfContained()
                ? surePayloadBytes >= 0
                : entry.key.isInline() && entry.order.isInline() && entry.payloadLength() <= surePayloadBytes) {
            return null;
        }
        boolean hasOrder = entry.command() == 0 || Command.of(entry).hasOrder();
        int words = (hasOrder || Command.of(entry) == Command.FORGET
                        ? entry.key.packed().length()
                        : 0)
                + (hasOrder ? entry.order.packed().length() : 0);
        long bytes = entry.payloadLength() + (long) Long.BYTES * words;
        return bytes <= tailBytes
                ? null
                : "the row takes " + bytes + " bytes with its payload, and the limit is " + tailBytes
                        + ". Raise maxRowBytes, or pass a handle instead of a payload.";
    }

    /** An entry to {@link #read} with. Its payload is not copied, so it lasts until the slot is released. */
    Entry newReader() {
        var entry = new Entry(plan.key(), plan.order());
        entry.payload = tails;
        return entry;
    }

    /** The entry must fit. */
    void write(long sequence, Entry entry) {
        int at = index(sequence) * headWords;
        copyHead(entry.words, 0, heads, at);
        if (!entry.isSelfContained()) {
            int tail = index(sequence) * tailBytes;
            System.arraycopy(entry.payload, 0, tails, tail, entry.payloadLength());
            writeSpilled(entry.order, at, writeSpilled(entry.key, at, tail + entry.payloadLength()));
        }
    }

    void attach(long sequence, @Nullable SnapshotRequest request) {
        requests[index(sequence)] = request;
    }

    @Nullable
    SnapshotRequest takeRequest(long sequence) {
        SnapshotRequest request = requests[index(sequence)];
        attach(sequence, null);
        return request;
    }

    /** Fills a reader from a slot. */
    void read(long sequence, Entry reader) {
        copyHead(heads, index(sequence) * headWords, reader.words, 0);
        if (!reader.isSelfContained()) {
            reader.payloadOffset = index(sequence) * tailBytes;
            int tail = reader.payloadOffset + reader.payloadLength();
            readSpilled(reader, reader.order, readSpilled(reader, reader.key, tail));
        }
    }

    /** The hash of the slot's key, if that is inline. */
    long hashIfInline(long sequence, KeyHash hasher) {
        int key = index(sequence) * headWords + Entry.KEY;
        return keyWords == 1 ? hasher.of(heads[key]) : hasher.of(heads, key, keyWords);
    }

    /**
     * Spoils a word in every cache line's length of a run of slots, which brings them to this core together. They must
     * be free, and must not wrap. It starts late, as the first line may be that of the slot before.
     */
    void takeOver(long first, int count) {
        int at = index(first) * headWords;
        for (int word = Memory.LINE_WORDS - 1; word < count * headWords; word += Memory.LINE_WORDS) {
            heads[at + word] = 0;
        }
    }

    /** Reads both ends of a slot that may be anybody's, to bring it to this core. The result means nothing. */
    long touch(long sequence) {
        int at = index(sequence) * headWords;
        return heads[at] + heads[at + headWords - 1];
    }

    boolean isRow(long sequence) {
        return Entry.commandIn(heads[index(sequence) * headWords + Entry.HEADER]) == 0;
    }

    private void copyHead(long[] source, int from, long[] target, int to) {
        for (int i = 0; i < SHORTEST_HEAD; i++) {
            target[to + i] = source[from + i];
        }
        for (int i = SHORTEST_HEAD; i < headWords; i++) {
            target[to + i] = source[from + i];
        }
    }

    private int index(long sequence) {
        return (int) sequence & mask;
    }

    /** Returns the offset in the tails past what it wrote. */
    private int writeSpilled(Entry.Part part, int head, int tail) {
        if (part.isInline()) {
            return tail;
        }
        Words value = part.packed();
        heads[head + part.offset] = Encoding.ESCAPE + value.length();
        for (int i = 0; i < value.length(); i++) {
            TAIL_WORDS.set(tails, tail + i * Long.BYTES, value.get(i));
        }
        return tail + value.length() * Long.BYTES;
    }

    private int readSpilled(Entry reader, Entry.Part part, int tail) {
        if (part.isInline()) {
            return tail;
        }
        int length = (int) reader.words[part.offset];
        long[] value = part.packed().resize(length);
        for (int i = 0; i < length; i++) {
            value[i] = (long) TAIL_WORDS.get(tails, tail + i * Long.BYTES);
        }
        return tail + length * Long.BYTES;
    }
}
