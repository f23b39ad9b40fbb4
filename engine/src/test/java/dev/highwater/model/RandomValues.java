package dev.highwater.model;

import dev.highwater.Column;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;

/** Values of every type, crowded around the places where an encoding could go wrong. */
public final class RandomValues {
    private static final List<Double> DOUBLES = List.of(
            0.0,
            -0.0,
            1.0,
            -1.0,
            0.1,
            (double) 0.1f,
            1e300,
            -1e300,
            Double.MIN_VALUE,
            -Double.MIN_VALUE,
            Double.MAX_VALUE,
            -Double.MAX_VALUE,
            Double.POSITIVE_INFINITY,
            Double.NEGATIVE_INFINITY,
            Double.NaN,
            Double.longBitsToDouble(0xFFF8_0000_0000_0001L));
    private static final int[] CODE_POINTS = {
        0, 1, ' ', 'A', 'a', 'b', 0x7F, 0xE9, 0x7FF, 0x800, 0xFFFD, 0x1F600, 0x10FFFF
    };
    private static final List<Integer> LENGTHS = List.of(0, 0, 0, 1, 6, 7, 13, 14, 27, 28, 29, 60, 200);

    private final Random random;

    public RandomValues(Random random) {
        this.random = random;
    }

    public Column column(String name, Column.Type type) {
        return switch (type) {
            case BOOLEAN -> Column.bool(name);
            case INT8 -> Column.int8(name);
            case INT16 -> Column.int16(name);
            case INT32 -> Column.int32(name);
            case INT64 -> Column.int64(name);
            case FLOAT32 -> Column.float32(name);
            case FLOAT64 -> Column.float64(name);
            case STRING -> Column.string(name);
            case BINARY -> Column.binary(name);
            case TIMESTAMP -> Column.timestamp(name);
            case DATE -> Column.date(name);
            case DECIMAL -> Column.decimal(name);
            case SERIAL -> Column.serial(name, oneOf(List.of(2, 3, 16, 32, 63, random.nextInt(2, 64))));
        };
    }

    /** Never null. */
    public Object of(Column column) {
        return switch (column.type()) {
            case BOOLEAN -> random.nextBoolean();
            case INT8 -> whole(8);
            case INT16 -> whole(16);
            case INT32 -> whole(32);
            case INT64 -> whole(64);
            case SERIAL -> whole(column.serialBits()) & ((1L << column.serialBits()) - 1);
            case FLOAT32, FLOAT64 -> random.nextBoolean() ? oneOf(DOUBLES) : Double.longBitsToDouble(random.nextLong());
            case STRING -> text();
            case BINARY -> bytes();
            case TIMESTAMP ->
                oneOf(List.of(Instant.MIN, Instant.EPOCH.minusSeconds(1), Instant.MAX.minusSeconds(2)))
                        .plusNanos(random.nextInt(3) * 999_999_999L + random.nextInt(3));
            case DATE ->
                oneOf(List.of(LocalDate.MIN, LocalDate.of(1969, 12, 30), LocalDate.MAX.minusDays(4)))
                        .plusDays(random.nextInt(5));
            case DECIMAL -> decimal();
        };
    }

    public <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Near zero, near either end, near a power of two above the lowest, or anywhere. */
    private long whole(int bits) {
        long near = random.nextInt(-4, 5);
        long value = switch (random.nextInt(6)) {
            case 0, 1 -> near;
            case 2, 3 -> (1L << (bits - 1)) + near;
            case 4 -> (1L << (bits - 1)) + oneOf(List.of(1L << 44, -1L << 44, 1L << random.nextInt(bits))) + near;
            default -> random.nextLong();
        };
        return value << -bits >> -bits;
    }

    private String text() {
        var text = new StringBuilder(oneOf(List.of("a", "\0")).repeat(oneOf(LENGTHS)));
        for (int i = random.nextInt(3); i > 0; i--) {
            text.appendCodePoint(CODE_POINTS[random.nextInt(CODE_POINTS.length)]);
        }
        return text.toString();
    }

    private byte[] bytes() {
        byte[] bytes = new byte[oneOf(LENGTHS) + random.nextInt(3)];
        byte fill = (byte) -random.nextInt(2);
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = i < bytes.length - 2 ? fill : (byte) (int) oneOf(List.of(0, 1, 0x7F, 0x80, 0xFF));
        }
        return bytes;
    }

    private BigDecimal decimal() {
        BigInteger digits = switch (random.nextInt(4)) {
            case 0 -> BigInteger.valueOf(random.nextInt(-2, 3) * 15L);
            case 1 -> BigInteger.valueOf(whole(64));
            case 2 -> BigInteger.TEN.pow(random.nextInt(50)).add(BigInteger.valueOf(random.nextInt(-1, 2)));
            default -> new BigInteger(random.nextInt(300), random);
        };
        var value = new BigDecimal(
                random.nextBoolean() ? digits : digits.negate(), oneOf(List.of(0, 0, 1, 2, 18, -3, 1800, -30)));
        return value.setScale(value.scale() + random.nextInt(2));
    }
}
