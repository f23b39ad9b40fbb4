package dev.highwater.internal.encoding;

import dev.highwater.WatermarkPolicy;
import org.agrona.DirectBuffer;

/** One item of the stream, a row or a command, as a run of words. Mutable and reused. */
public final class Entry {
    // The words lie as they do in a slot of the ring, where an entry is read in place. From the event time to the
    // order they also lie as a slot of the table does.
    //
    //   | header | handle | event time | key, inline | order, inline | clock |
    //
    //   header: | payload bytes (32 bits) | partition (16) | command, or 0 for a row (14) | order spilled | key spilled
    // |

    public static final int HEADER = 0;
    public static final int HANDLE = 1;
    public static final int EVENT_TIME = 2;
    public static final int KEY = 3;

    private static final long KEY_SPILLED = 1;
    private static final long ORDER_SPILLED = 2;
    private static final int COMMAND_SHIFT = 2;
    private static final int PARTITION_SHIFT = 16;
    private static final int PAYLOAD_SHIFT = 32;
    private static final long PARTITION_BITS = 0xFFFFL << PARTITION_SHIFT;
    private static final byte[] NO_BYTES = {};

    public final long[] words;
    public final Part key;
    public final Part order;

    /** The index of the header. Only an entry over the ring's words moves. */
    public int at;

    public byte[] payload = NO_BYTES;
    public int payloadOffset;

    private final int clockOffset;

    /** An entry with words of its own, and no event time. */
    public Entry(Tuple key, Tuple order) {
        this(key, order, new long[length(key, order, true)]);
        eventTime(WatermarkPolicy.NONE);
    }

    public Entry(Tuple key, Tuple order, long[] words) {
        this.words = words;
        this.key = new Part(key, KEY, KEY_SPILLED);
        this.order = new Part(order, KEY + key.width, ORDER_SPILLED);
        clockOffset = length(key, order, false);
    }

    /** The number of words in an entry. */
    public static int length(Tuple key, Tuple order, boolean withClock) {
        return KEY + key.width + order.width + (withClock ? 1 : 0);
    }

    public long word(int offset) {
        return words[at + offset];
    }

    public void word(int offset, long word) {
        words[at + offset] = word;
    }

    /** Starts afresh: no handle, no payload, partition 0 and nothing spilled. The code is 0 for a row. */
    public void begin(int command) {
        word(HEADER, command << COMMAND_SHIFT);
        word(HANDLE, 0);
    }

    public int command() {
        return commandIn(word(HEADER));
    }

    public static int commandIn(long header) {
        return (char) header >>> COMMAND_SHIFT;
    }

    /** Whether this is a row with its key and its order both inline. */
    public boolean isUsualRow() {
        return (char) word(HEADER) == 0;
    }

    public boolean hasInlineKey() {
        return (word(HEADER) & KEY_SPILLED) == 0;
    }

    public boolean hasInlineOrder() {
        return (word(HEADER) & ORDER_SPILLED) == 0;
    }

    /** Starts afresh as a row whose key and order are one number each. */
    public void setPair(long keyWord, long orderWord) {
        word(HEADER, 0);
        word(KEY, keyWord);
        word(KEY + 1, orderWord);
        if (!Encoding.isInline(keyWord) || !Encoding.isInline(orderWord)) {
            key.set(keyWord);
            order.set(orderWord);
        }
    }

    public long eventTime() {
        return word(EVENT_TIME);
    }

    public void eventTime(long time) {
        word(EVENT_TIME, time);
    }

    public long clock() {
        return word(clockOffset);
    }

    public void clock(long reading) {
        word(clockOffset, reading);
    }

    public int partition() {
        return (int) word(HEADER) >>> PARTITION_SHIFT;
    }

    public void partition(int partition) {
        word(HEADER, (word(HEADER) & ~PARTITION_BITS) | (long) partition << PARTITION_SHIFT);
    }

    public int payloadLength() {
        return (int) (word(HEADER) >>> PAYLOAD_SHIFT);
    }

    /** Copies the bytes, and allocates only to outgrow the longest so far. */
    public void payload(DirectBuffer bytes, int offset, int length) {
        if (length > payload.length) {
            payload = new byte[Math.max(length, 2 * payload.length)];
        }
        bytes.getBytes(offset, payload, 0, length);
        word(HEADER, (word(HEADER) & 0xFFFF_FFFFL) | (long) length << PAYLOAD_SHIFT);
    }

    /** The key or the order: inline among the entry's words if it has that form, and else spilled beside them. */
    public final class Part {
        public final Tuple tuple;

        /** Of the inline form, from the header. */
        public final int offset;

        private final long spilledBit;
        private final Words packed = new Words();

        private Part(Tuple tuple, int offset, long spilledBit) {
            this.tuple = tuple;
            this.offset = offset;
            this.spilledBit = spilledBit;
        }

        public boolean isInline() {
            return (word(HEADER) & spilledBit) == 0;
        }

        /** The words that hold the value, in whichever form it has. */
        public long[] array() {
            return isInline() ? words : packed.array();
        }

        /** Where in those the column at this position starts. */
        public int indexOf(int position) {
            return isInline() ? at + offset + tuple.startOf(position) : tuple.offsetOf(position, packed);
        }

        /** The value in packed form, good until the part next changes. */
        public Words packed() {
            if (isInline()) {
                tuple.pack(words, at + offset, packed);
            }
            return packed;
        }

        /** Takes a packed value, and gives it the form that it should have. */
        public void set(Words value) {
            if (tuple.fits(value)) {
                tuple.pad(value, words, at + offset);
                markInline();
            } else {
                spill().set(value.array(), 0, value.length());
            }
        }

        private void set(long word) {
            packed.clear();
            Encoding.addWord(packed, word);
            set(packed);
        }

        /** For a caller that writes the inline form itself. */
        public void markInline() {
            word(HEADER, word(HEADER) & ~spilledBit);
        }

        /** For a caller with a value that has no inline form, to put in the words returned. */
        public Words spill() {
            word(HEADER, word(HEADER) | spilledBit);
            return packed;
        }
    }
}
