package dev.highwater;

import java.io.Serializable;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A named, typed part of a key or an order. Immutable; two columns with the same name and type are equal.
 *
 * <p>The subclass says which Java values the column takes, so that setting a wrong one does not compile. Any column may
 * be null. Null is a key value of its own, and ranks lowest in either direction.
 */
public abstract sealed class Column implements Serializable {
    private static final long serialVersionUID = 1;

    /** What a column holds. */
    public enum Type {
        BOOLEAN,
        INT8,
        INT16,
        INT32,
        INT64,
        FLOAT32,
        FLOAT64,
        STRING,
        BINARY,
        TIMESTAMP,
        DATE,
        DECIMAL,
        SERIAL
    }

    private final String name;
    private final Type type;
    private final int serialBits;

    private Column(String name, Type type, int serialBits) {
        this.name = Objects.requireNonNull(name, "name");
        this.type = type;
        this.serialBits = serialBits;
    }

    /** False ranks below true. */
    public static OfBoolean bool(String name) {
        return new OfBoolean(name);
    }

    /** A whole number in the range of {@code byte}. */
    public static OfLong int8(String name) {
        return new OfLong(name, Type.INT8, 0);
    }

    /** A whole number in the range of {@code short}. */
    public static OfLong int16(String name) {
        return new OfLong(name, Type.INT16, 0);
    }

    /** A whole number in the range of {@code int}. */
    public static OfLong int32(String name) {
        return new OfLong(name, Type.INT32, 0);
    }

    /** Any {@code long}. */
    public static OfLong int64(String name) {
        return new OfLong(name, Type.INT64, 0);
    }

    /**
     * An unsigned counter of 2 to 63 bits that wraps around. As in RFC 1982, a value is ahead of another if it is less
     * than half the range past it. Only the first and the last order column can be one.
     */
    public static OfLong serial(String name, int bits) {
        if (bits < 2 || bits > 63) {
            throw new IllegalArgumentException("a serial column has 2 to 63 bits, not " + bits);
        }
        return new OfLong(name, Type.SERIAL, bits);
    }

    /** Like {@link #float64}, with each value rounded to a {@code float}. */
    public static OfDouble float32(String name) {
        return new OfDouble(name, Type.FLOAT32);
    }

    /** Ranks by value. The two zeros are equal, and so are all NaNs, which rank above infinity. */
    public static OfDouble float64(String name) {
        return new OfDouble(name, Type.FLOAT64);
    }

    /** Ranks by code point, with no case folding or trimming. */
    public static OfString string(String name) {
        return new OfString(name);
    }

    /** Ranks by unsigned bytes; a prefix ranks lower. */
    public static OfBinary binary(String name) {
        return new OfBinary(name);
    }

    /** An instant, to the nanosecond. */
    public static OfTimestamp timestamp(String name) {
        return new OfTimestamp(name);
    }

    /** A calendar day. */
    public static OfDate date(String name) {
        return new OfDate(name);
    }

    /** An exact number of any precision, from 1e-2000 to 1e2000 in size: 1.50 equals 1.5. */
    public static OfDecimal decimal(String name) {
        return new OfDecimal(name);
    }

    /** The name given to the factory method. */
    public final String name() {
        return name;
    }

    /** What the column holds. */
    public final Type type() {
        return type;
    }

    /** The width of a serial column, or 0 for any other. */
    public final int serialBits() {
        return serialBits;
    }

    /** Greater values rank higher. */
    public final Order ascending() {
        return new Order(this, false);
    }

    /** Smaller values rank higher. */
    public final Order descending() {
        return new Order(this, true);
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof Column that
                && type == that.type
                && serialBits == that.serialBits
                && name.equals(that.name);
    }

    @Override
    public final int hashCode() {
        return 31 * name.hashCode() + type.name().hashCode();
    }

    /** The name and type, such as {@code "seq" serial16}. */
    @Override
    public final String toString() {
        return '"' + name + "\" " + type.name().toLowerCase(Locale.ROOT) + (serialBits == 0 ? "" : serialBits);
    }

    /** A column of {@code boolean} values. */
    public static final class OfBoolean extends Column {
        private static final long serialVersionUID = 1;

        private OfBoolean(String name) {
            super(name, Type.BOOLEAN, 0);
        }
    }

    /** A column of whole numbers. */
    public static final class OfLong extends Column {
        private static final long serialVersionUID = 1;

        private OfLong(String name, Type type, int serialBits) {
            super(name, type, serialBits);
        }
    }

    /** A column of floating-point numbers. */
    public static final class OfDouble extends Column {
        private static final long serialVersionUID = 1;

        private OfDouble(String name, Type type) {
            super(name, type, 0);
        }
    }

    /** A column of text. */
    public static final class OfString extends Column {
        private static final long serialVersionUID = 1;

        private OfString(String name) {
            super(name, Type.STRING, 0);
        }
    }

    /** A column of bytes. */
    public static final class OfBinary extends Column {
        private static final long serialVersionUID = 1;

        private OfBinary(String name) {
            super(name, Type.BINARY, 0);
        }
    }

    /** A column of instants. */
    public static final class OfTimestamp extends Column {
        private static final long serialVersionUID = 1;

        private OfTimestamp(String name) {
            super(name, Type.TIMESTAMP, 0);
        }
    }

    /** A column of calendar days. */
    public static final class OfDate extends Column {
        private static final long serialVersionUID = 1;

        private OfDate(String name) {
            super(name, Type.DATE, 0);
        }
    }

    /** A column of exact numbers. */
    public static final class OfDecimal extends Column {
        private static final long serialVersionUID = 1;

        private OfDecimal(String name) {
            super(name, Type.DECIMAL, 0);
        }
    }
}
