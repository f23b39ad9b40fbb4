package dev.highwater.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;

/** Owns every off-heap block of one filter, so that one call frees them all whatever state a fault left behind. */
public final class Memory implements AutoCloseable {
    private final List<Block> blocks = new ArrayList<>();
    private final LongConsumer gauge;
    private long bytes;

    /** The gauge is told the total whenever it changes. */
    public Memory(LongConsumer gauge) {
        this.gauge = gauge;
    }

    <B extends Block> B own(B block) {
        blocks.add(block);
        bytes += block.bytes();
        gauge.accept(bytes);
        return block;
    }

    @Override
    public void close() {
        blocks.forEach(Block::free);
        blocks.clear();
        bytes = 0;
        gauge.accept(0);
    }
}
