package dev.highwater;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;

/** A store on the heap, which outlives the filters that open it. */
final class MemoryStore implements Store {
    final Map<ByteBuffer, ByteBuffer> entries = new HashMap<>();
    Runnable afterWrite = () -> {};
    boolean isOpen;

    private byte[] header;
    private byte[] progress;

    /** What a crash at this moment would leave. */
    MemoryStore copy() {
        var copy = new MemoryStore();
        copy.entries.putAll(entries);
        copy.header = header;
        copy.progress = progress;
        return copy;
    }

    @Override
    public void open(Rule rule) {
        if (isOpen) {
            throw new StateException("the store is open already");
        }
        isOpen = true;
    }

    @Override
    public byte[] header() {
        return header;
    }

    @Override
    public byte[] progress() {
        return progress;
    }

    @Override
    public void forEach(BiConsumer<ByteBuffer, ByteBuffer> visitor) {
        entries.forEach((key, value) -> visitor.accept(key.duplicate(), value.duplicate()));
    }

    @Override
    public void begin(byte[] header, ByteBuffer progress) {
        this.header = header;
        advance(progress);
    }

    @Override
    public void advance(ByteBuffer progress) {
        this.progress = copyOf(progress).array();
        afterWrite.run();
    }

    @Override
    public void put(ByteBuffer progress, ByteBuffer key, ByteBuffer value) {
        entries.put(copyOf(key), copyOf(value));
        advance(progress);
    }

    @Override
    public void remove(ByteBuffer key) {
        if (entries.remove(key) == null) {
            throw new AssertionError("the filter removed a key that it had not stored");
        }
        afterWrite.run();
    }

    @Override
    public void clear(ByteBuffer progress) {
        entries.clear();
        advance(progress);
    }

    @Override
    public void close() {
        isOpen = false;
    }

    private static ByteBuffer copyOf(ByteBuffer bytes) {
        return ByteBuffer.allocate(bytes.remaining()).put(bytes).flip();
    }
}
