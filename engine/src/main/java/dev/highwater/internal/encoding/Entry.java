package dev.highwater.internal.encoding;

import dev.highwater.Column;
import dev.highwater.WatermarkPolicy;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** One item of the stream, a row or a command, as a run of words. Mutable and reused. */
public final class Entry {
    // The words lie as they do in a slot of the ring. The key and the order also lie as in a slot of the table.
    //
    //   | header | handle | event time | key, inline | order, inline | clock |
    //
    //   header: | payload bytes (32 bits) | partition (16) | gathered (1) | held (1) | command, or 0 for a row (14) |
    //
    // A key or an order with no inline form is spilled: it is kept packed beside these words, and its first word here
    // is one that no inline value begins with.

    public static final int HEADER = 0;
    public static final int HANDLE = 1;
    public static final int EVENT_TIME = 2;
    public static final int KEY = 3;

    private static final int HELD = 1 << 14;
    private static final int GATHERED = 1 << 15;
    private static final int PARTITION_SHIFT = 16;
    private static final int PAYLOAD_SHIFT = 32;
    private static final long PARTITION_BITS = 0xFFFFL << PARTITION_SHIFT;
    private static final byte[] NO_BYTES = {};
    private static final VarHandle PAYLOAD_WORDS =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    public final long[] words;
    public final Part key;
    public final Part order;

    public byte[] payload = NO_BYTES;
    public int payloadOffset;

    private final int clockOffset;

    /** An entry with no event time and no clock reading. */
    public Entry(ColumnList key, ColumnList order) {
        words = new long[length(key, order, true)];
        this.key = new Part(key, words, KEY);
        this.order = new Part(order, words, KEY + key.width);
        clockOffset = length(key, order, false);
        eventTime(WatermarkPolicy.NONE);
        clock(WatermarkPolicy.NONE);
    }

    /** The number of words in an entry. */
    public static int length(ColumnList key, ColumnList order, boolean withClock) {
        return KEY + key.width + order.width + (withClock ? 1 : 0);
    }

    public static int commandIn(long header) {
        return (int) header & (HELD - 1);
    }

    /** Starts afresh, with no handle, no payload and partition 0. The code is 0 for a row. */
    public void begin(int command) {
        words[HEADER] = command;
        words[HANDLE] = 0;
    }

    public int command() {
        return commandIn(words[HEADER]);
    }

    /** Notes of a row that its values may have spilled. */
    void markGathered() {
        words[HEADER] |= GATHERED;
    }

    /** The header of this row as it will be when it comes back from being held. */
    public long heldHeader() {
        return (words[HEADER] & -HELD) | HELD;
    }

    public boolean wasHeld() {
        return (words[HEADER] & HELD) != 0;
    }

    /** Whether this is a row, and all of it is in its words: there is no payload, and nothing has spilled. */
    public boolean isSelfContained() {
        return (words[HEADER] & ~PARTITION_BITS) == 0;
    }

    public long eventTime() {
        return words[EVENT_TIME];
    }

    public void eventTime(long time) {
        words[EVENT_TIME] = time;
    }

    public long clock() {
        return words[clockOffset];
    }

    public void clock(long reading) {
        words[clockOffset] = reading;
    }

    public int partition() {
        return (int) words[HEADER] >>> PARTITION_SHIFT;
    }

    public void partition(int partition) {
        words[HEADER] = (words[HEADER] & ~PARTITION_BITS) | (long) partition << PARTITION_SHIFT;
    }

    public int payloadLength() {
        return (int) (words[HEADER] >>> PAYLOAD_SHIFT);
    }

    /** Copies the bytes, and allocates only to outgrow the longest so far. */
    public void payload(DirectBuffer bytes, int offset, int length) {
        bytes.getBytes(offset, resizePayload(length), 0, length);
    }

    /** Copies the payload to words, eight bytes to each, lowest byte first, with zeros after the last. */
    public Words packPayload(Words into) {
        int length = payloadLength();
        int whole = length / Long.BYTES;
        long[] packed = into.resize(wordsFor(length));
        for (int i = 0; i < whole; i++) {
            packed[i] = (long) PAYLOAD_WORDS.get(payload, payloadOffset + i * Long.BYTES);
        }
        if (whole < into.length()) {
            packed[whole] = 0;
            for (int i = length - 1; i >= whole * Long.BYTES; i--) {
                packed[whole] = packed[whole] << Byte.SIZE | (payload[payloadOffset + i] & 0xFF);
            }
        }
        return into;
    }

    /** The reverse, for a payload of this many bytes. */
    public void unpackPayload(Words packed, int length) {
        byte[] bytes = resizePayload(length);
        int whole = length / Long.BYTES;
        for (int i = 0; i < whole; i++) {
            PAYLOAD_WORDS.set(bytes, i * Long.BYTES, packed.get(i));
        }
        for (int i = whole * Long.BYTES; i < length; i++) {
            bytes[i] = (byte) (packed.get(whole) >>> (i % Long.BYTES * Byte.SIZE));
        }
    }

    /** How many words a payload of this many bytes packs into. */
    public static int wordsFor(int payloadBytes) {
        return (payloadBytes + Long.BYTES - 1) >>> 3;
    }

    private byte[] resizePayload(int length) {
        if (length > payload.length) {
            payload = new byte[Math.max(length, 2 * payload.length)];
        }
        words[HEADER] = (words[HEADER] & 0xFFFF_FFFFL) | (long) length << PAYLOAD_SHIFT;
        return payload;
    }

    /** The key or the order. */
    public static final class Part {
        public final ColumnList tuple;

        /** Of the inline form among the entry's words. */
        public final int offset;

        private final long[] words;
        private final Words packed = new Words();
        private final @Nullable Column leader;
        private final long leaderFlip;

        private Part(ColumnList tuple, long[] words, int offset) {
            this.tuple = tuple;
            this.words = words;
            this.offset = offset;
            leader = tuple.size() == 0 ? null : tuple.column(0);
            leaderFlip = tuple.size() == 0 ? 0 : tuple.flip(0);
        }

        /** Whether the part is inline, and begins with this very instance of a column. */
        @SuppressWarnings("ReferenceEquality")
        public boolean startsInlineWith(Column column) {
            return leader == column && isInline();
        }

        /** If so, the first word of that column's value. */
        public long firstWord() {
            return words[offset] ^ leaderFlip;
        }

        public boolean isInline() {
            return Encoding.isInline(words[offset]);
        }

        /** The words that hold the value, in whichever form it has. */
        public long[] array() {
            return isInline() ? words : packed.array();
        }

        /** Where in those the column at this position starts. */
        public int indexOf(int position) {
            return isInline() ? offset + tuple.startOf(position) : tuple.offsetOf(position, packed);
        }

        /** The value in packed form, good until the part next changes. */
        public Words packed() {
            if (isInline()) {
                tuple.pack(words, offset, packed);
            }
            return packed;
        }

        /** Takes a packed value, and gives it the form that it should have. */
        public void set(Words value) {
            if (tuple.fits(value)) {
                tuple.pad(value, words, offset);
            } else {
                spill().set(value.array(), 0, value.length());
            }
        }

        /** Takes the word of a tuple that is one number. */
        public void set(long word) {
            words[offset] = word;
            if (!Encoding.isInline(word)) {
                packed.clear();
                Encoding.addWord(packed, word);
            }
        }

        /** For a caller with a value that has no inline form, to put in the words returned. */
        public Words spill() {
            words[offset] = Encoding.ESCAPE;
            return packed;
        }
    }
}
