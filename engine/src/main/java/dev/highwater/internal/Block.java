package dev.highwater.internal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import org.agrona.BufferUtil;

/** Zeroed, bounds-checked words off the heap. Once freed it has none, so a stray access throws. */
public class Block {
    // A LongBuffer rather than Agrona's UnsafeBuffer, which may wrap either kind of memory: the compiler must then
    // assume that every access can change every field, and reload them all.

    final LongBuffer words;

    private final ByteBuffer memory;

    Block(int length) {
        memory = ByteBuffer.allocateDirect(length * Long.BYTES);
        words = memory.order(ByteOrder.nativeOrder()).asLongBuffer();
    }

    final long get(int index) {
        return words.get(index);
    }

    final void put(int index, long word) {
        words.put(index, word);
    }

    final int bytes() {
        return memory.capacity();
    }

    final void free() {
        words.limit(0);
        BufferUtil.free(memory);
    }
}
