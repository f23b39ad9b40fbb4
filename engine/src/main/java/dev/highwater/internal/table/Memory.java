package dev.highwater.internal.table;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.agrona.BufferUtil;

/** Owns all the off-heap memory of one filter, so that one call frees it whatever state a fault left behind. */
public final class Memory implements AutoCloseable {
    // It hands out LongBuffers rather than Agrona's UnsafeBuffer, which may wrap either kind of memory: the compiler
    // must then assume that every access can change every field, and reload them all.

    public static final int LINE_WORDS = 8;

    private static final int LINE_BYTES = LINE_WORDS * Long.BYTES;

    private final List<Block> blocks = new ArrayList<>();
    private final LongConsumer gauge;
    private long bytes;

    private record Block(ByteBuffer memory, LongBuffer words) {}

    /** The gauge is told the total whenever it changes. */
    public Memory(LongConsumer gauge) {
        this.gauge = gauge;
    }

    /** Zeroed words that start a cache line. Once they are freed the buffer has none, so a stray access throws. */
    LongBuffer allocate(int length) {
        ByteBuffer memory = ByteBuffer.allocateDirect(length * Long.BYTES + 2 * LINE_BYTES);
        LongBuffer words =
                memory.alignedSlice(LINE_BYTES).order(ByteOrder.nativeOrder()).asLongBuffer();
        blocks.add(new Block(memory, words.limit(length)));
        bytes += memory.capacity();
        gauge.accept(bytes);
        return words;
    }

    /** Gives up every block without freeing it. The collector does that once nothing refers to it. */
    public void abandon() {
        blocks.clear();
    }

    @Override
    public void close() {
        for (Block block : blocks) {
            block.words.limit(0);
            BufferUtil.free(block.memory);
        }
        blocks.clear();
        bytes = 0;
        gauge.accept(0);
    }
}
