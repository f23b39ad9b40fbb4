package dev.highwater.flink;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSchemaCompatibility;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/** Stores keys. Whether they fit the rule is for {@link StateSerializer} to say. */
final class KeySerializer extends WordsSerializer<Key> {
    private static final long serialVersionUID = 1;

    @Override
    long[] toWords(Key key) {
        return key.words();
    }

    @Override
    Key fromWords(long[] words) {
        return new Key(words);
    }

    @Override
    public boolean isImmutableType() {
        return true;
    }

    @Override
    public TypeSerializerSnapshot<Key> snapshotConfiguration() {
        return new Snapshot();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof KeySerializer;
    }

    @Override
    public int hashCode() {
        return VERSION;
    }

    /** Savepoints hold this class's name, and Flink makes one by reflection. */
    public static final class Snapshot implements TypeSerializerSnapshot<Key> {
        @Override
        public int getCurrentVersion() {
            return VERSION;
        }

        @Override
        public void writeSnapshot(DataOutputView out) {}

        @Override
        public void readSnapshot(int version, DataInputView in, ClassLoader loader) {
            requireReadable(version);
        }

        @Override
        public TypeSerializer<Key> restoreSerializer() {
            return new KeySerializer();
        }

        @Override
        public TypeSerializerSchemaCompatibility<Key> resolveSchemaCompatibility(TypeSerializerSnapshot<Key> saved) {
            return saved instanceof Snapshot
                    ? TypeSerializerSchemaCompatibility.compatibleAsIs()
                    : TypeSerializerSchemaCompatibility.incompatible();
        }
    }
}
