package dev.highwater.tools.profile.measure;

import dev.highwater.Column;
import dev.highwater.Row;
import dev.highwater.RowView;
import dev.highwater.Rule;
import dev.highwater.WatermarkPolicy;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** The row in hand, with what is measured of it before its key is looked up. Reused from row to row. */
public final class Arrival {
    public static final long NONE = WatermarkPolicy.NONE;

    private static final int MAX_NAME = 48;

    private final Subject subject;
    private final long lateness;
    private final @Nullable Column clockColumn;
    private final CRC32C crc = new CRC32C();

    /** Counts from 1, unreadable rows included. */
    long number;

    long time = NONE;
    long watermark = NONE;

    /** The watermark as it would be with no lateness: the newest event time, or the slowest partition's. */
    long front = NONE;

    /** The least {@code --lateness}, in nanoseconds, at which this row is on time. */
    long behind;

    /** Whether it is dated ahead of the clock, and so is in no figure of lateness or silence. */
    boolean isStray;

    /** The receive time in nanoseconds, if the rows have one. */
    long clock = NONE;

    /** Of the record, without its line end. */
    int checksum;

    @Nullable
    Object[] key = {};

    @Nullable
    Object[] order = {};

    Arrival(Subject subject) {
        this.subject = subject;
        lateness = subject.rule().timeUnit().convert(subject.flags().lateness());
        clockColumn = subject.schema().orderColumns().stream()
                .filter(column -> subject.flags().values("--clock").contains(column.name()))
                .findFirst()
                .orElse(null);
    }

    /** Takes the next row, and copies it into one that a judge can read. */
    void read(RowView view, Row copy) {
        number++;
        Rule rule = subject.rule();
        key = new Object[rule.keyColumns().size()];
        Arrays.setAll(key, i -> transfer(view, rule.keyColumns().get(i), copy));
        order = new Object[rule.orders().size()];
        Arrays.setAll(order, i -> transfer(view, rule.orders().get(i).column(), copy));
        if (rule.usesEventTime()) {
            readTimes(view);
            copy.eventTime(time);
        }
        if (rule.isPartitioned()) {
            copy.partition(view.partition());
        }
        if (rule.hasClockInRows()) {
            copy.clock(time); // The engine has already tested the row against the real clock.
        }
    }

    void sum(byte[] record, int offset, int length) {
        int end = offset + length;
        while (end > offset && (record[end - 1] == '\n' || record[end - 1] == '\r')) {
            end--;
        }
        crc.reset();
        crc.update(record, offset, end - offset);
        checksum = (int) crc.getValue();
    }

    private void readTimes(RowView view) {
        isStray = false;
        time = view.eventTime();
        watermark = view.watermark();
        front = watermark == NONE ? NONE : Math.min(watermark, Long.MAX_VALUE - lateness) + lateness;
        clock = clockColumn == null ? NONE : nanosOf(view.getObject(clockColumn));
    }

    private long nanosOf(@Nullable Object reading) {
        TimeUnit unit = subject.schema().epochUnit();
        if (reading instanceof Instant instant) {
            return TimeUnit.NANOSECONDS.convert(Duration.between(Instant.EPOCH, instant));
        }
        if (!(reading instanceof Number) || unit == null) {
            return NONE;
        }
        return new BigDecimal(reading.toString())
                .multiply(BigDecimal.valueOf(unit.toNanos(1)))
                .longValue();
    }

    private static @Nullable Object transfer(RowView view, Column column, Row copy) {
        Object value = view.getObject(column);
        if (value == null) {
            copy.setNull(column);
            return null;
        }
        switch (column.type()) {
            case BOOLEAN -> copy.set((Column.OfBoolean) column, (Boolean) value);
            case INT8, INT16, INT32, INT64, SERIAL -> copy.set((Column.OfLong) column, (Long) value);
            case FLOAT32, FLOAT64 -> copy.set((Column.OfDouble) column, (Double) value);
            case STRING -> copy.set((Column.OfString) column, (String) value);
            case BINARY -> copy.set((Column.OfBinary) column, (byte[]) value, 0, ((byte[]) value).length);
            case TIMESTAMP -> copy.set((Column.OfTimestamp) column, (Instant) value);
            case DATE -> copy.set((Column.OfDate) column, (LocalDate) value);
            case DECIMAL -> copy.set((Column.OfDecimal) column, (BigDecimal) value);
        }
        return value;
    }

    /** The key as a report names it. */
    String keyName() {
        StringJoiner name = new StringJoiner("|");
        for (int i = 0; i < key.length; i++) {
            name.add(subject.schema().formatValue(subject.rule().keyColumns().get(i), key[i]));
        }
        return shortened(name.toString());
    }

    /** Cuts out the middle of a long name, since names tend to differ at one end or the other. */
    private static String shortened(String name) {
        if (name.codePointCount(0, name.length()) <= MAX_NAME) {
            return name;
        }
        return name.substring(0, name.offsetByCodePoints(0, MAX_NAME / 2 - 2)) + "..."
                + name.substring(name.offsetByCodePoints(name.length(), 1 - MAX_NAME / 2));
    }
}
