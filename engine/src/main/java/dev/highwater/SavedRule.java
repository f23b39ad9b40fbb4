package dev.highwater;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** What stored state records of the rule that made it: enough to read that state, and to refuse the wrong rule. */
record SavedRule(
        String description,
        Layout layout,
        TimeUnit unit,
        boolean usesEventTime,
        boolean clockInRows,
        boolean partitioned,
        long longestSilence,
        String policyKind,
        List<Integer> declaredPartitions) {

    /** The version of this record, of the timeline and of the keys' encoding, wherever they are stored. */
    static final int VERSION = 1;

    static SavedRule of(Rule rule) {
        return new SavedRule(
                rule.toString(),
                rule.layout,
                rule.timeUnit(),
                rule.usesEventTime(),
                rule.hasClockInRows(),
                rule.isPartitioned(),
                rule.longestSilence("expiry", rule.expiry),
                Policies.kindOf(rule),
                Arrays.stream(rule.declaredPartitions).boxed().toList());
    }

    static SavedRule decode(byte[] bytes) {
        try (var in = new DataInputStream(new ByteArrayInputStream(bytes))) {
            int version = in.readInt();
            if (version != VERSION) {
                throw new StateException(newerThanThis(version));
            }
            String description = readText(in);
            List<Column> keys = readOrders(in).stream().map(Order::column).toList();
            return new SavedRule(
                    description,
                    new Layout(keys, readOrders(in)),
                    TimeUnit.valueOf(readText(in)),
                    in.readBoolean(),
                    in.readBoolean(),
                    in.readBoolean(),
                    in.readLong(),
                    readText(in),
                    readPartitions(in));
        } catch (IOException | IllegalArgumentException e) {
            throw new StateException("the saved rule is damaged. Restore a backup, or start afresh.", e);
        }
    }

    static String newerThanThis(int version) {
        return "it has format version " + version + ", and this release reads version " + VERSION
                + ". Open it with the release that wrote it, or a later one.";
    }

    byte[] encode() {
        var bytes = new ByteArrayOutputStream();
        try (var out = new DataOutputStream(bytes)) {
            out.writeInt(VERSION);
            writeText(out, description);
            writeOrders(out, layout.key.orders);
            writeOrders(out, layout.order.orders);
            writeText(out, unit.name());
            out.writeBoolean(usesEventTime);
            out.writeBoolean(clockInRows);
            out.writeBoolean(partitioned);
            out.writeLong(longestSilence);
            writeText(out, policyKind);
            out.writeInt(declaredPartitions.size());
            for (int partition : declaredPartitions) {
                out.writeInt(partition);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** The columns and the meaning of time must stay. Every other option may change between runs. */
    void requireCompatible(Rule rule) {
        if (!layout.sameAs(rule.layout)) {
            throw incompatible(layout.toString(), rule.layout.toString());
        }
        String savedTime = describeTime(usesEventTime, unit);
        String time = describeTime(rule.usesEventTime(), rule.timeUnit());
        if (!savedTime.equals(time)) {
            throw incompatible(savedTime, time);
        }
    }

    private static String describeTime(boolean usesEventTime, TimeUnit unit) {
        return usesEventTime ? "event time in " + Times.name(unit) : "no event time";
    }

    private static StateException incompatible(String saved, String now) {
        return new StateException(
                "the state was saved by an incompatible rule: it had [" + saved + "], and this one has [" + now
                        + "]. Keep the columns and the event time as they were, or start afresh.");
    }

    private static void writeOrders(DataOutputStream out, Order[] orders) throws IOException {
        out.writeInt(orders.length);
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
            Column column = Column.of(readText(in), Column.Type.valueOf(readText(in)), in.readByte());
            orders.add(new Order(column, in.readBoolean()));
        }
        return orders;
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
