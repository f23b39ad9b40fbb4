package dev.highwater.internal;

import java.nio.ByteBuffer;
import org.agrona.BufferUtil;
import org.agrona.concurrent.UnsafeBuffer;

/** A zeroed, bounds-checked piece of off-heap memory. Once freed it has no capacity, so a stray access throws. */
public class Block {
    private final UnsafeBuffer buffer;

    Block(int bytes) {
        buffer = new UnsafeBuffer(ByteBuffer.allocateDirect(bytes));
    }

    public final long get(int offset) {
        return buffer.getLong(offset);
    }

    public final void put(int offset, long word) {
        buffer.putLong(offset, word);
    }

    final int capacity() {
        return buffer.capacity();
    }

    final void free() {
        ByteBuffer memory = buffer.byteBuffer();
        buffer.wrap(0L, 0);
        BufferUtil.free(memory);
    }
}
