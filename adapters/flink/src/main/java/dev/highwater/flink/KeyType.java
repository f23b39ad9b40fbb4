package dev.highwater.flink;

import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.jspecify.annotations.Nullable;

/** Tells Flink to use {@link KeySerializer} rather than Kryo. */
final class KeyType extends TypeInformation<Key> {
    private static final long serialVersionUID = 1;

    @Override
    public TypeSerializer<Key> createSerializer(SerializerConfig config) {
        return new KeySerializer();
    }

    @Override
    public Class<Key> getTypeClass() {
        return Key.class;
    }

    @Override
    public boolean isKeyType() {
        return true;
    }

    @Override
    public boolean isBasicType() {
        return false;
    }

    @Override
    public boolean isTupleType() {
        return false;
    }

    @Override
    public int getArity() {
        return 1;
    }

    @Override
    public int getTotalFields() {
        return 1;
    }

    @Override
    public boolean canEqual(Object other) {
        return other instanceof KeyType;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof KeyType;
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    @Override
    public String toString() {
        return "Highwater key";
    }
}
