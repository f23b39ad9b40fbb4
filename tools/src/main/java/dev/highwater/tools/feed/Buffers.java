package dev.highwater.tools.feed;

import dev.highwater.codecs.Input;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The arrays that one input is read into, used in rotation. A row carries a handle to its record in place of a copy,
 * so an array is reused only once its last row has been delivered.
 */
final class Buffers implements Input.Host {
    // A handle:  | array: 8 bits | offset: 28 bits | length: 28 bits |

    private static final int BITS = 28;
    private static final int MASK = (1 << BITS) - 1;
    private static final int COUNT = 8;
    private static final int BYTES = 256 * 1024;

    private final byte[] @Nullable [] arrays = new byte[COUNT][];
    private final long[] rowsAtEnd = new long[COUNT];
    private @Nullable RecordPublisher publisher;
    private int current;

    /** Until this is called the reader is only looking ahead, and no row refers to an array. */
    void attach(RecordPublisher publisher) {
        this.publisher = publisher;
    }

    @Override
    public byte[] nextBuffer(int minLength) {
        boolean oversize = minLength > BYTES;
        int next = (current + 1) % COUNT;
        if (publisher != null) {
            rowsAtEnd[current] = publisher.rows();
            publisher.awaitDelivery(rowsAtEnd[oversize ? current : next]);
        }
        if (oversize) {
            Arrays.fill(arrays, null); // Never hold several huge arrays.
        }
        current = next;
        if (arrays[current] == null) {
            arrays[current] = new byte[Math.max(minLength, BYTES)];
        }
        return Objects.requireNonNull(arrays[current]);
    }

    @Override
    public void beforeWait() {
        if (publisher != null) {
            publisher.pause();
        }
    }

    /** A handle to bytes in the newest array. */
    long handle(int offset, int length) {
        return (long) current << (2 * BITS) | (long) offset << BITS | length;
    }

    byte[] array(long handle) {
        return Objects.requireNonNull(arrays[(int) (handle >>> (2 * BITS))]);
    }

    static int offset(long handle) {
        return (int) (handle >>> BITS) & MASK;
    }

    static int length(long handle) {
        return (int) handle & MASK;
    }
}
