package dev.highwater.flink;

import dev.highwater.Judge;
import dev.highwater.Rule;
import dev.highwater.StateException;
import java.io.IOException;
import java.util.Arrays;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSchemaCompatibility;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/** Stores a judge's states, beside a header that describes the rule which made them. */
final class StateSerializer extends WordsSerializer<long[]> {
    private static final long serialVersionUID = 1;

    private final byte[] header;

    /** Null in the serializer that Flink restores from a savepoint, which knows its rule by the header alone. */
    private final @Nullable Rule rule;

    StateSerializer(Rule rule) {
        this(new Judge(rule).header(), rule);
    }

    private StateSerializer(byte[] header, @Nullable Rule rule) {
        this.header = header;
        this.rule = rule;
    }

    @Override
    long[] toWords(long[] state) {
        return state;
    }

    @Override
    long[] fromWords(long[] words) {
        return words;
    }

    @Override
    public boolean isImmutableType() {
        return false;
    }

    @Override
    public TypeSerializerSnapshot<long[]> snapshotConfiguration() {
        return new Snapshot(header, rule);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof StateSerializer that && Arrays.equals(header, that.header);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(header);
    }

    /** Savepoints hold this class's name, and Flink makes one by reflection. */
    public static final class Snapshot implements TypeSerializerSnapshot<long[]> {
        private final @Nullable Rule rule;
        private byte[] header;

        public Snapshot() {
            this(new byte[0], null);
        }

        private Snapshot(byte[] header, @Nullable Rule rule) {
            this.header = header;
            this.rule = rule;
        }

        @Override
        public int getCurrentVersion() {
            return VERSION;
        }

        @Override
        public void writeSnapshot(DataOutputView out) throws IOException {
            out.writeInt(header.length);
            out.write(header);
        }

        @Override
        public void readSnapshot(int version, DataInputView in, ClassLoader loader) throws IOException {
            requireReadable(version);
            header = new byte[in.readInt()];
            in.readFully(header);
        }

        @Override
        public TypeSerializer<long[]> restoreSerializer() {
            return new StateSerializer(header, rule);
        }

        /**
         * Throws for an incompatible rule, because the answer "incompatible" cannot carry a reason.
         *
         * @throws StateException naming both rules and the remedy
         */
        @Override
        public TypeSerializerSchemaCompatibility<long[]> resolveSchemaCompatibility(
                TypeSerializerSnapshot<long[]> snapshot) {
            if (!(snapshot instanceof Snapshot saved)) {
                return TypeSerializerSchemaCompatibility.incompatible();
            }
            if (rule != null) {
                new Judge(rule).requireCompatible(saved.header);
            } else if (!Arrays.equals(header, saved.header)) {
                return TypeSerializerSchemaCompatibility.incompatible();
            }
            return TypeSerializerSchemaCompatibility.compatibleAsIs();
        }
    }
}
