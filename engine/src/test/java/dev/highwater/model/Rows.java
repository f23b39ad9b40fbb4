package dev.highwater.model;

import dev.highwater.Column;
import dev.highwater.Commands;
import dev.highwater.Order;
import dev.highwater.Row;
import dev.highwater.Rule;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;

/** Turns steps into calls of the real API. */
public final class Rows {
    private Rows() {}

    public static Row fill(Rule rule, Row row, Step step) {
        set(row, rule.keyColumns(), step.key(), step.id());
        List<Order> orders = rule.orders();
        for (int i = 0; i < orders.size(); i++) {
            set(row, orders.get(i).column(), step.order().get(i), step.id() % 2 == 0);
        }
        if (rule.isPartitioned()) {
            row.partition(step.partition());
        }
        if (rule.hasClockInRows()) {
            row.clock(step.clock());
        }
        byte[] payload = step.payload();
        return row.eventTime(step.time()).handle(step.id()).payload(payload, 0, payload.length);
    }

    public static Row key(Rule rule, Step step) {
        return set(rule.newRow(), rule.keyColumns(), step.key(), step.id());
    }

    /** Sends one of the commands that both entrances share and that have no result. */
    public static void send(Rule rule, Commands commands, Step step) {
        switch (step.kind()) {
            case FORGET -> commands.forget(key(rule, step));
            case FORGET_ALL -> commands.forgetAll();
            case ANNOUNCE -> announce(rule, commands, step);
            case DECLARE -> commands.declarePartition(step.partition());
            case MARK_IDLE -> commands.markIdle(step.partition());
            case REMOVE -> commands.removePartition(step.partition());
            case TICK -> commands.advanceClock(step.clock());
            case RESET -> commands.reset();
            case SENT_THROUGH -> commands.sentThrough(fill(rule, rule.newRow(), step));
            case RESUME_AT -> commands.resumeAt(fill(rule, rule.newRow(), step));
            case RELEASE_HELD -> commands.releaseHeld();
            case END_OF_INPUT -> commands.endOfInput();
            default -> throw new IllegalArgumentException("not a plain command: " + step);
        }
    }

    /** Where a type has several setters, the variant picks one. */
    public static Row set(Row row, List<Column> columns, List<Object> values, long variant) {
        for (int i = 0; i < columns.size(); i++) {
            set(row, columns.get(i), values.get(i), variant % 2 == 0);
        }
        return row;
    }

    private static Row set(Row row, Column column, Object value, boolean boxed) {
        if (value == null) {
            return row.setNull(column);
        }
        return switch (column.type()) {
            case BOOLEAN -> row.set((Column.OfBoolean) column, (Boolean) value);
            case INT8, INT16, INT32, INT64, SERIAL -> row.set((Column.OfLong) column, (Long) value);
            case FLOAT32, FLOAT64 -> row.set((Column.OfDouble) column, (Double) value);
            case STRING -> {
                var text = (Column.OfString) column;
                if (boxed) {
                    yield row.set(text, (String) value);
                }
                byte[] padded = ("<" + value + ">").getBytes(StandardCharsets.UTF_8);
                yield row.set(text, padded, 1, padded.length - 2);
            }
            case BINARY -> {
                byte[] bytes = (byte[]) value;
                var binary = (Column.OfBinary) column;
                yield boxed
                        ? row.set(binary, bytes, 0, bytes.length)
                        : row.set(binary, new UnsafeBuffer(bytes), 0, bytes.length);
            }
            case TIMESTAMP -> row.set((Column.OfTimestamp) column, (Instant) value);
            case DATE -> row.set((Column.OfDate) column, (LocalDate) value);
            case DECIMAL -> {
                var number = (BigDecimal) value;
                var decimal = (Column.OfDecimal) column;
                yield boxed || number.unscaledValue().bitLength() >= Long.SIZE
                        ? row.set(decimal, number)
                        : row.set(decimal, number.unscaledValue().longValueExact(), number.scale());
            }
        };
    }

    private static void announce(Rule rule, Commands commands, Step step) {
        if (rule.isPartitioned()) {
            commands.announceWatermark(step.partition(), step.time());
        } else {
            commands.announceWatermark(step.time());
        }
    }
}
