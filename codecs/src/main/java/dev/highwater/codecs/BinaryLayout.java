package dev.highwater.codecs;

import dev.highwater.Column;
import dev.highwater.InvalidRowException;
import dev.highwater.Row;
import dev.highwater.codecs.internal.parse.EpochParser;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Fills rows from binary messages whose fields lie at fixed offsets, as in SBE and ITCH.
 *
 * <p>Immutable, so threads may share it. Decoding allocates nothing and keeps no reference to the buffer.
 */
public final class BinaryLayout {
    /** Reads one field. Implement it for an encoding that the builder lacks. */
    @FunctionalInterface
    public interface Field {
        /**
         * Sets the field's value in the row, or throws {@link InvalidRowException}.
         *
         * @param message the index in the buffer of the message's first byte
         */
        void read(DirectBuffer buffer, int message, Row row);
    }

    private final Field[] fields;
    private final int minLength;

    private BinaryLayout(Builder builder) {
        this.fields = builder.fields.toArray(new Field[0]);
        this.minLength = builder.minLength;
    }

    /** Starts a layout whose numbers have this byte order. */
    public static Builder builder(ByteOrder order) {
        return new Builder(order);
    }

    /** Returns the length of the shortest message that holds every field. */
    public int minLength() {
        return minLength;
    }

    /**
     * Sets every field of the layout in the row.
     *
     * @throws InvalidRowException if the message is short, which leaves the row untouched, or a value does not fit
     */
    public void decode(DirectBuffer buffer, int offset, int length, Row row) {
        if (length < minLength || offset < 0 || length > buffer.capacity() - offset) {
            throw refusal(buffer, offset, length);
        }
        for (Field field : fields) {
            field.read(buffer, offset, row);
        }
    }

    private InvalidRowException refusal(DirectBuffer buffer, int offset, int length) {
        return new InvalidRowException(
                length < minLength
                        ? "the message is too short: the layout needs " + minLength + " bytes, and it has " + length
                        : "the buffer is too short: a message of " + length + " bytes at offset " + offset
                                + " does not lie within its " + buffer.capacity() + " bytes");
    }

    /** Collects fields. Offsets count from the start of the message, and widths are in bytes. One thread only. */
    public static final class Builder {
        private final List<Field> fields = new ArrayList<>();
        private ByteOrder order;
        private int minLength;

        // The last field, if it is a column's number: what orNull applies to.
        private @Nullable Column lastColumn;
        private @Nullable BinaryNumber lastNumber;

        private Builder(ByteOrder order) {
            this.order = Objects.requireNonNull(order, "order");
        }

        /** Changes the byte order of the fields that follow. */
        public Builder byteOrder(ByteOrder order) {
            this.order = Objects.requireNonNull(order, "order");
            return this;
        }

        /** Adds a two's complement number of 1 to 8 bytes. */
        public Builder signed(Column.OfLong column, int offset, int width) {
            return whole(column, number(column, offset, width, true));
        }

        /** Adds an unsigned number of 1 to 8 bytes. A message in which it is 2<sup>63</sup> or more is refused. */
        public Builder unsigned(Column.OfLong column, int offset, int width) {
            return whole(column, number(column, offset, width, false));
        }

        /** Adds a signed mantissa with a fixed number of decimal places. */
        public Builder decimal(Column.OfDecimal column, int offset, int width, int scale) {
            BinaryNumber number = number(column, offset, width, true);
            return add(column, number, (buffer, at, row) -> row.set(column, number.value(buffer, at), scale));
        }

        /** Adds an IEEE 754 number of 4 or 8 bytes. */
        public Builder floating(Column.OfDouble column, int offset, int width) {
            if (width != Float.BYTES && width != Double.BYTES) {
                throw new IllegalArgumentException("the width of " + column.name() + " must be 4 or 8 bytes: " + width);
            }
            BinaryNumber number = number(column, offset, width, true);
            return add(column, number, (buffer, at, row) -> {
                long bits = number.bits(buffer, at);
                row.set(
                        column,
                        width == Float.BYTES ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits));
            });
        }

        /** Adds a byte that is false if it is zero. */
        public Builder bool(Column.OfBoolean column, int offset) {
            BinaryNumber number = number(column, offset, 1, false);
            return add(column, number, (buffer, at, row) -> row.set(column, number.bits(buffer, at) != 0));
        }

        /** Adds a count of a unit, from seconds to nanoseconds, since 1970. It is signed only at a width of 8. */
        public Builder timestamp(Column.OfTimestamp column, int offset, int width, TimeUnit unit) {
            if (!EpochParser.UNITS.contains(unit)) {
                throw new IllegalArgumentException("the unit must be seconds or finer: " + unit);
            }
            BinaryNumber number = count(column.name(), offset, width);
            long perSecond = unit.convert(1, TimeUnit.SECONDS);
            return add(column, number, (buffer, at, row) -> {
                long time = number.value(buffer, at);
                row.set(column, Math.floorDiv(time, perSecond), (int) unit.toNanos(Math.floorMod(time, perSecond)));
            });
        }

        /** Adds a count of days since 1970. It is signed only at a width of 8. */
        public Builder date(Column.OfDate column, int offset, int width) {
            BinaryNumber number = count(column.name(), offset, width);
            return add(column, number, (buffer, at, row) -> row.set(column, number.value(buffer, at)));
        }

        /**
         * Says that the number just added is null when it has these bits, as SBE's optional fields do.
         *
         * @throws IllegalStateException unless the last field is a column's number
         */
        public Builder orNull(long bits) {
            Column column = lastColumn;
            BinaryNumber number = lastNumber;
            if (column == null || number == null) {
                throw new IllegalStateException("orNull must follow the number of a key or order column");
            }
            long sentinel = number.narrow(bits);
            Field present = fields.remove(fields.size() - 1);
            return add(column, number, (buffer, at, row) -> {
                if (number.bits(buffer, at) == sentinel) {
                    row.setNull(column);
                } else {
                    present.read(buffer, at, row);
                }
            });
        }

        /**
         * Adds ASCII or UTF-8 text. It ends at the first zero byte, and trailing spaces are padding. {@code Row.set}
         * keeps padding, so name the same key there without it.
         */
        public Builder text(Column.OfString column, int offset, int width) {
            return field(offset, width, (buffer, at, row) -> {
                int length = 0;
                for (int i = 0; i < width && buffer.getByte(at + offset + i) != 0; i++) {
                    length = buffer.getByte(at + offset + i) == ' ' ? length : i + 1;
                }
                row.set(column, buffer, at + offset, length);
            });
        }

        /** Adds bytes that are taken as they are. */
        public Builder bytes(Column.OfBinary column, int offset, int width) {
            return field(offset, width, (buffer, at, row) -> row.set(column, buffer, at + offset, width));
        }

        /** Adds the event time, in the rule's unit. It is signed only at a width of 8. */
        public Builder eventTime(int offset, int width) {
            BinaryNumber number = count("the event time", offset, width);
            return field(offset, width, (buffer, at, row) -> row.eventTime(number.value(buffer, at)));
        }

        /** Adds the clock reading, in the rule's unit. It is signed only at a width of 8. */
        public Builder clock(int offset, int width) {
            BinaryNumber number = count("the clock", offset, width);
            return field(offset, width, (buffer, at, row) -> row.clock(number.value(buffer, at)));
        }

        /** Adds the partition's number, unsigned. */
        public Builder partition(int offset, int width) {
            BinaryNumber number = new BinaryNumber("the partition", offset, width, order, false);
            return field(offset, width, (buffer, at, row) -> {
                long partition = number.value(buffer, at);
                if (partition > Integer.MAX_VALUE) {
                    throw new InvalidRowException("the partition at offset " + offset + " is too high: " + partition);
                }
                row.partition((int) partition);
            });
        }

        /** Adds a field of your own. It is called only for messages that reach {@code offset + width}. */
        public Builder field(int offset, int width, Field field) {
            if (offset < 0 || width < 1 || width > Integer.MAX_VALUE - offset) {
                throw new IllegalArgumentException(
                        "a field needs an offset from 0 and a width from 1: offset " + offset + ", width " + width);
            }
            fields.add(Objects.requireNonNull(field, "field"));
            minLength = Math.max(minLength, offset + width);
            lastColumn = null;
            lastNumber = null;
            return this;
        }

        /** Returns the layout. Later changes to the builder do not affect it. */
        public BinaryLayout build() {
            return new BinaryLayout(this);
        }

        private Builder whole(Column.OfLong column, BinaryNumber number) {
            return add(column, number, (buffer, at, row) -> row.set(column, number.value(buffer, at)));
        }

        private Builder add(Column column, BinaryNumber number, Field field) {
            field(number.offset(), number.width(), field);
            lastColumn = column;
            lastNumber = number;
            return this;
        }

        private BinaryNumber number(Column column, int offset, int width, boolean isSigned) {
            return new BinaryNumber(column.name(), offset, width, order, isSigned);
        }

        private BinaryNumber count(String name, int offset, int width) {
            return new BinaryNumber(name, offset, width, order, width == Long.BYTES);
        }
    }
}
