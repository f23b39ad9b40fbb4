package dev.highwater.codecs;

import dev.highwater.Column;
import dev.highwater.InvalidRowException;
import dev.highwater.OrderFilter;
import dev.highwater.Row;
import dev.highwater.Rule;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.agrona.concurrent.UnsafeBuffer;

/** The first bytes choose a field, the rest are the message, and the value must be what BigInteger makes of it. */
public final class BinaryFuzzer {
    private static final int CHOICES = 5;
    private static final Column.OfLong WHOLE = Column.int64("whole");
    private static final Column.OfDecimal PRICE = Column.decimal("price");
    private static final Column.OfTimestamp TIME = Column.timestamp("time");
    private static final Column.OfString TEXT = Column.string("text");
    private static final Column[] COLUMNS = {WHOLE, WHOLE, PRICE, TIME, TEXT};
    private static final Rule RULE = Rule.builder()
            .orderBy(WHOLE.ascending(), PRICE.ascending(), TIME.ascending(), TEXT.ascending())
            .build();
    private static final String REFUSED = "refused";

    private static Column watched = WHOLE;
    private static Object seen;
    private static final OrderFilter FILTER = OrderFilter.builder(RULE)
            .listener((row, verdict) -> seen = row.getObject(watched))
            .build();

    private BinaryFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        if (data.length < CHOICES) {
            return;
        }
        int kind = (data[0] & 0xFF) % COLUMNS.length;
        int offset = data[1] & 15;
        int width = 1 + (data[2] & 7);
        boolean isBig = (data[3] & 1) == 0;
        boolean isOptional = (data[3] & 2) == 0 && kind != 4;
        int length = data[4];
        BinaryLayout.Builder builder = BinaryLayout.builder(isBig ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        switch (kind) {
            case 0 -> builder.signed(WHOLE, offset, width);
            case 1 -> builder.unsigned(WHOLE, offset, width);
            case 2 -> builder.decimal(PRICE, offset, width, 4);
            case 3 -> builder.timestamp(TIME, offset, width, TimeUnit.MILLISECONDS);
            default -> builder.text(TEXT, offset, width);
        }
        watched = COLUMNS[kind];
        Object read = read((isOptional ? builder.orNull(-1) : builder).build(), data, length);
        Object expected = length < offset + width || CHOICES + length > data.length
                ? REFUSED
                : model(kind, Arrays.copyOfRange(data, CHOICES + offset, CHOICES + offset + width), isBig, isOptional);
        Fuzzing.check(plain(read).equals(plain(expected)), "read " + read + " for " + expected);
    }

    private static String plain(Object value) {
        return value instanceof BigDecimal number ? number.stripTrailingZeros().toPlainString() : String.valueOf(value);
    }

    private static Object read(BinaryLayout layout, byte[] data, int length) {
        Row row = RULE.newRow().setNull(WHOLE).setNull(PRICE).setNull(TIME).setNull(TEXT);
        try {
            layout.decode(new UnsafeBuffer(data), CHOICES, length, row);
        } catch (InvalidRowException e) {
            return REFUSED;
        }
        FILTER.offer(row);
        return seen;
    }

    private static Object model(int kind, byte[] field, boolean isBig, boolean isOptional) {
        if (kind == 4) {
            return new String(field, StandardCharsets.UTF_8)
                    .replaceFirst("(?s)\0.*", "")
                    .replaceFirst(" +\\z", "");
        }
        byte[] bytes = new byte[field.length];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = field[isBig ? i : field.length - 1 - i];
        }
        BigInteger signed = new BigInteger(bytes);
        BigInteger unsigned = new BigInteger(1, bytes);
        if (isOptional && signed.longValue() == -1) {
            return null;
        }
        return switch (kind) {
            case 0 -> signed;
            case 1 -> unsigned.bitLength() < Long.SIZE ? unsigned : REFUSED;
            case 2 -> new BigDecimal(signed, 4);
            default -> Instant.EPOCH.plus(unsigned.longValue(), ChronoUnit.MILLIS);
        };
    }
}
