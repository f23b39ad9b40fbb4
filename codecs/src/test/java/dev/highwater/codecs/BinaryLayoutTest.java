package dev.highwater.codecs;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.Column;
import dev.highwater.InvalidRowException;
import dev.highwater.OrderFilter;
import dev.highwater.Row;
import dev.highwater.Rule;
import dev.highwater.WatermarkPolicy;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

class BinaryLayoutTest {
    private final Column.OfString stock = Column.string("stock");
    private final Column.OfLong reference = Column.int64("reference");

    private static DirectBuffer hex(String digits) {
        return new UnsafeBuffer(HexFormat.of().parseHex(digits.replace(" ", "")));
    }

    private static String seen(Rule rule, Row row) {
        List<String> seen = new ArrayList<>();
        try (OrderFilter filter = OrderFilter.builder(rule)
                .listener((view, verdict) ->
                        seen.add(Rules.values(rule, view) + "@" + view.eventTime() + "/" + view.partition()))
                .build()) {
            filter.offer(row);
        }
        return seen.get(0);
    }

    @Test
    void readsAnItchAddOrder() {
        Rule rule = Rule.builder()
                .keyBy(stock)
                .orderBy(reference.ascending())
                .timeUnit(NANOSECONDS)
                .watermark(WatermarkPolicy.limitingLag(0))
                .build();
        Row row = rule.newRow();
        DirectBuffer buffer =
                hex("0024 41 0001 0000 0100000000ff 0000000000000102 42 00000064 41434d4520202020 000186a0");
        int offset = 2;
        int length = 36;

        BinaryLayout addOrder = BinaryLayout.builder(ByteOrder.BIG_ENDIAN)
                .eventTime(5, 6) // Nanoseconds.
                .unsigned(reference, 11, 8)
                .text(stock, 24, 8)
                .build();
        addOrder.decode(buffer, offset, length, row);

        assertThat(seen(rule, row)).isEqualTo("ACME|258@" + 0x0100_0000_00FFL + "/0");
    }

    @Test
    void readsEveryOtherKindOfField() {
        var single = Column.float32("single");
        var twice = Column.float64("twice");
        var flag = Column.bool("flag");
        var day = Column.date("day");
        var id = Column.binary("id");
        BinaryLayout layout = BinaryLayout.builder(ByteOrder.LITTLE_ENDIAN)
                .floating(single, 0, 4)
                .bool(flag, 4)
                .date(day, 5, 2)
                .bytes(id, 7, 2)
                .partition(9, 1)
                .eventTime(10, 1)
                .clock(10, 1)
                .field(11, 1, (buffer, message, row) -> row.set(reference, buffer.getByte(message + 11) - '0'))
                .byteOrder(ByteOrder.BIG_ENDIAN)
                .floating(twice, 12, 8)
                .build();
        Rule rule = Rule.builder()
                .keyBy(single, twice, flag, day, id)
                .orderBy(reference.ascending())
                .partitions(3)
                .clockInRows()
                .build();
        Row row = rule.newRow();
        layout.decode(hex("0000c03f 02 0100 0020 03 ff 37 c004000000000000"), 0, layout.minLength(), row);
        assertThat(seen(rule, row)).isEqualTo("1.5|-2.5|true|1970-01-02|0020|7@255/3");
    }

    @Test
    void shortMessageOrBufferIsAClearError() {
        BinaryLayout layout = BinaryLayout.builder(ByteOrder.BIG_ENDIAN)
                .signed(reference, 2, 4)
                .build();
        Row row = Rule.builder().orderBy(reference.ascending()).build().newRow();
        assertThatThrownBy(() -> layout.decode(hex("000000000000"), 0, 5, row))
                .isInstanceOf(InvalidRowException.class)
                .hasMessage("the message is too short: the layout needs 6 bytes, and it has 5");
        assertThatThrownBy(() -> layout.decode(hex("000000000000"), 1, 6, row))
                .isInstanceOf(InvalidRowException.class)
                .hasMessageStartingWith("the buffer is too short");
    }

    @Test
    void impossibleFieldIsRefusedByTheBuilder() {
        BinaryLayout.Builder builder = BinaryLayout.builder(ByteOrder.BIG_ENDIAN);
        assertThatThrownBy(() -> builder.signed(reference, 0, 9)).hasMessageContaining("1 to 8");
        assertThatThrownBy(() -> builder.text(stock, -1, 4)).hasMessageContaining("offset -1");
        assertThatThrownBy(() -> builder.floating(Column.float64("x"), 0, 2)).hasMessageContaining("4 or 8");
        assertThatThrownBy(() -> builder.text(stock, 0, 4).orNull(0)).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void agreesWithBigIntegerOnRandomMessages() {
        Random random = Inputs.seeded();
        for (int i = 0; i < 5000; i++) {
            byte[] data = new byte[32];
            for (int at = 0; at < data.length; at++) {
                data[at] = (byte) (at > 3 && random.nextBoolean() ? 0x20 - 0x21 * (i % 2) : random.nextInt());
            }
            data[4] = (byte) random.nextInt(30);
            BinaryFuzzer.fuzzerTestOneInput(data);
        }
    }
}
