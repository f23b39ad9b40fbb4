package dev.highwater.internal.format;

import dev.highwater.Column;
import dev.highwater.Order;
import dev.highwater.StateException;
import dev.highwater.internal.encoding.ColumnList;
import dev.highwater.internal.rule.Expiry;
import dev.highwater.internal.rule.Plan;
import dev.highwater.internal.rule.Times;
import dev.highwater.internal.rule.Timing;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * What stored state records of the rule that made it: enough to read that state, and to refuse the wrong rule.
 *
 * @param version of the format that it is part of
 */
public record SavedRule(
        int version, String description, ColumnList key, ColumnList order, Expiry expiry, Timing timing) {
    public static SavedRule of(Plan plan) {
        return new SavedRule(
                plan.shape().noteWords() > 0 ? 2 : 1,
                plan.description().get(),
                plan.key(),
                plan.order(),
                plan.decision().expiry(),
                plan.timing());
    }

    /** Reads the record, which begins with the version of the format that it is part of. */
    public static SavedRule decode(byte[] bytes, Format format) {
        try (var in = new DataInputStream(new ByteArrayInputStream(bytes))) {
            int version = format.requireReadable(in.readInt());
            String description = readText(in);
            ColumnList key = ColumnList.ofKey(readOrders(in));
            ColumnList order = ColumnList.ofOrder(readOrders(in));
            TimeUnit unit = TimeUnit.valueOf(readText(in));
            boolean usesEventTime = in.readBoolean();
            boolean clockInRows = in.readBoolean();
            boolean partitioned = in.readBoolean();
            var expiry = new Expiry(in.readLong());
            var timing = new Timing(unit, usesEventTime, clockInRows, partitioned, readText(in), readPartitions(in));
            return new SavedRule(version, description, key, order, expiry, timing);
        } catch (IOException | IllegalArgumentException e) {
            throw new StateException("the saved rule is damaged. Restore a backup, or start afresh.", e);
        }
    }

    /** This record for state that may hold what only the given version can. */
    public SavedRule atLeast(int needed) {
        return new SavedRule(Math.max(version, needed), description, key, order, expiry, timing);
    }

    public byte[] encode() {
        var bytes = new ByteArrayOutputStream();
        try (var out = new DataOutputStream(bytes)) {
            out.writeInt(version);
            writeText(out, description);
            writeOrders(out, key.orders());
            writeOrders(out, order.orders());
            writeText(out, timing.unit().name());
            out.writeBoolean(timing.usesEventTime());
            out.writeBoolean(timing.clockInRows());
            out.writeBoolean(timing.partitioned());
            out.writeLong(expiry.longestSilence());
            writeText(out, timing.policyKind());
            out.writeInt(timing.declaredPartitions().size());
            for (int partition : timing.declaredPartitions()) {
                out.writeInt(partition);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** The columns and the meaning of time must stay. Every other option may change between runs. */
    public void requireCompatible(Plan plan) {
        if (!key.orders().equals(plan.key().orders())
                || !order.orders().equals(plan.order().orders())) {
            throw incompatible(ColumnList.describe(key, order), ColumnList.describe(plan.key(), plan.order()));
        }
        if (!describe(timing).equals(describe(plan.timing()))) {
            throw incompatible(describe(timing), describe(plan.timing()));
        }
    }

    private static String describe(Timing timing) {
        return timing.usesEventTime() ? "event time in " + Times.name(timing.unit()) : "no event time";
    }

    private static StateException incompatible(String saved, String now) {
        return new StateException(
                "the state was saved by an incompatible rule: it had [" + saved + "], and this one has [" + now
                        + "]. Keep the columns and the event time as they were, or start afresh.");
    }

    private static void writeOrders(DataOutputStream out, List<Order> orders) throws IOException {
        out.writeInt(orders.size());
        for (Order order : orders) {
            writeText(out, order.column().name());
            writeText(out, order.column().type().name());
            out.writeByte(order.column().serialBits());
            out.writeBoolean(order.isDescending());
        }
    }

    private static List<Order> readOrders(DataInputStream in) throws IOException {
        List<Order> orders = new ArrayList<>();
        for (int count = in.readInt(); count > 0; count--) {
            Column column = column(readText(in), Column.Type.valueOf(readText(in)), in.readByte());
            orders.add(new Order(column, in.readBoolean()));
        }
        return orders;
    }

    private static Column column(String name, Column.Type type, int serialBits) {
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
            case SERIAL -> Column.serial(name, serialBits);
        };
    }

    private static List<Integer> readPartitions(DataInputStream in) throws IOException {
        List<Integer> partitions = new ArrayList<>();
        for (int count = in.readInt(); count > 0; count--) {
            partitions.add(in.readInt());
        }
        return partitions;
    }

    private static void writeText(DataOutputStream out, String text) throws IOException {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private static String readText(DataInputStream in) throws IOException {
        return new String(in.readNBytes(in.readInt()), StandardCharsets.UTF_8);
    }
}
