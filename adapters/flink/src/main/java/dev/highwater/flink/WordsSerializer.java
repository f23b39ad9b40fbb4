package dev.highwater.flink;

import dev.highwater.StateException;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** Stores a value that is a few 64-bit words: a 16-bit count, then each word, all big-endian. Safe to share. */
abstract class WordsSerializer<T> extends TypeSerializer<T> {
    /** The version of these bytes and of the snapshots that describe them. */
    static final int VERSION = 1;

    private static final long serialVersionUID = 1;

    static void requireReadable(int version) {
        if (version > VERSION) {
            throw new StateException("the Highwater state has format version " + version + ", and this release reads"
                    + " version " + VERSION + ". Restore it with the release that wrote it, or a later one.");
        }
    }

    abstract long[] toWords(T value);

    abstract T fromWords(long[] words);

    @Override
    public final void serialize(T value, DataOutputView out) throws IOException {
        long[] words = toWords(value);
        out.writeShort(words.length);
        for (long word : words) {
            out.writeLong(word);
        }
    }

    @Override
    public final T deserialize(DataInputView in) throws IOException {
        long[] words = new long[in.readUnsignedShort()];
        for (int i = 0; i < words.length; i++) {
            words[i] = in.readLong();
        }
        return fromWords(words);
    }

    @Override
    public final T deserialize(T reuse, DataInputView in) throws IOException {
        return deserialize(in);
    }

    @Override
    public final void copy(DataInputView in, DataOutputView out) throws IOException {
        serialize(deserialize(in), out);
    }

    @Override
    public final T copy(T value) {
        return isImmutableType() ? value : fromWords(toWords(value).clone());
    }

    @Override
    public final T copy(T value, T reuse) {
        return copy(value);
    }

    @Override
    public final T createInstance() {
        return fromWords(new long[1]);
    }

    @Override
    public final TypeSerializer<T> duplicate() {
        return this;
    }

    @Override
    public final int getLength() {
        return -1;
    }
}
