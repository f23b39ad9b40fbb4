package dev.highwater;

import dev.highwater.Trap.Site;
import java.nio.ByteBuffer;
import java.util.function.BiConsumer;

/** A {@link MemoryStore} whose writes can fail, before or after they take effect. */
final class TrappedStore implements Store {
    final MemoryStore inner = new MemoryStore();

    /** Runs on the filter's thread, once a row or a command has been written. */
    volatile Runnable afterProgress = () -> {};

    private final Trap trap;

    TrappedStore(Trap trap) {
        this.trap = trap;
    }

    @Override
    public void open(Rule rule) {
        inner.open(rule);
    }

    @Override
    public byte[] header() {
        return inner.header();
    }

    @Override
    public byte[] progress() {
        return inner.progress();
    }

    @Override
    public void forEach(BiConsumer<ByteBuffer, ByteBuffer> visitor) {
        inner.forEach(visitor);
    }

    @Override
    public void begin(byte[] header, ByteBuffer progress) {
        inner.begin(header, progress);
    }

    @Override
    public void advance(ByteBuffer progress) {
        write(() -> inner.advance(progress), afterProgress);
    }

    @Override
    public void put(ByteBuffer progress, ByteBuffer key, ByteBuffer value) {
        write(() -> inner.put(progress, key, value), afterProgress);
    }

    @Override
    public void remove(ByteBuffer key) {
        write(() -> inner.remove(key), () -> {});
    }

    @Override
    public void clear(ByteBuffer progress) {
        write(() -> inner.clear(progress), afterProgress);
    }

    @Override
    public void close() {
        inner.close();
    }

    private void write(Runnable change, Runnable afterwards) {
        trap.pass(Site.BEFORE_STORE_WRITE);
        change.run();
        afterwards.run();
        trap.pass(Site.AFTER_STORE_WRITE);
    }
}
