package dev.highwater.codecs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.highwater.Column;
import dev.highwater.Row;
import dev.highwater.Rule;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteOrder;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

class AllocationTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private interface Step {
        void run() throws IOException;
    }

    /** The least of several rounds, since the compiler allocates on this thread now and then. */
    private static long bytesPerRound(Step step) throws IOException {
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 5; round++) {
            long before = THREADS.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < 10_000; i++) {
                step.run();
            }
            least = Math.min(least, THREADS.getCurrentThreadAllocatedBytes() - before);
        }
        return least;
    }

    @Test
    void csvAllocatesNothingPerRow() throws IOException {
        RecordReader reader = Inputs.reader(Inputs.endless(
                "k;n;x;id;e;t\n",
                "\"é\"\"\";-8,5;74.935881999999987;9007199254740993123;1709294400.25;2024-03-01 12:00:00.5\n"
                        + " b ;10;1e-9;1;1709294401;2024-03-02T12:00:00+01:00\r\n"));
        Schema schema = Schema.builder()
                .key("k")
                .order("n")
                .order("x")
                .order("id")
                .order("e")
                .type("x", "double")
                .type("e", "timestamp")
                .time("t")
                .zone(ZoneId.of("Europe/Paris"))
                .infer(reader);
        RowDecoder decoder = schema.decoder(reader);
        Row row = Rules.timed(schema).newRow();
        assertThat(bytesPerRound(() -> {
                    reader.next();
                    decoder.decode(row.clear());
                }))
                .isZero();
    }

    @Test
    void rankingsRolloverAndAbbreviationsAllocateNothing() throws IOException {
        RecordReader reader = Inputs.reader(Inputs.endless(
                "n,h,s,day,at,t\n",
                "bin.009,0/FFa0,sent,2024-10-27,02:30 CEST,23:59:59\nbin.10,0x1f,read,2024-10-27,02:30 CET,0:00:01\n"));
        Schema schema = Schema.builder()
                .order("n")
                .order("h")
                .order("s")
                .order("day+at")
                .time("t")
                .type("n", "natural")
                .type("h", "hex")
                .rank("s", List.of("sent", "read"))
                .rollover()
                .zone(ZoneId.of("Europe/Paris"))
                .infer(reader);
        RowDecoder decoder = schema.decoder(reader);
        Row row = Rules.timed(schema).newRow();
        assertThat(bytesPerRound(() -> {
                    reader.next();
                    decoder.decode(row.clear());
                }))
                .isZero();
    }

    @Test
    void jsonAllocatesNothingPerRowThoughItsNamesVary() throws IOException {
        StringBuilder lines = new StringBuilder();
        for (int i = 0; i < 30_000; i++) {
            lines.append("{'k':'é\\n\\ud83d\\ude00','f" + i + "':[NaN,{'\\u00e9" + i + "':null}],'a':{'n':[0,-8.5]}}\n")
                    .append("\uFEFF{ 'a.n.1' : '1e3', 'g" + i + "' : true, '\\u006b' : 7 }\r\n");
        }
        RecordReader reader = Inputs.reader(Inputs.endless("", lines.toString().replace('\'', '"')));
        Schema schema = Schema.builder().key("k").order("a.n.1").infer(reader);
        RowDecoder decoder = schema.decoder(reader);
        Row row = Rules.ascending(schema).build().newRow();
        assertThat(bytesPerRound(() -> {
                    reader.next();
                    decoder.decode(row.clear());
                }))
                .isZero();
    }

    @Test
    void jsonMessagesAllocateNothing() throws IOException {
        String message = "{\n  \"k\": \"é\\n\",\n  \"n\": 8.5,\n  \"t\": 1709294400123\n}";
        JsonMessages messages =
                JsonMessages.like(message, Schema.builder().key("k").order("n").time("t"));
        Row row = Rules.timed(messages.schema()).newRow();
        byte[] bytes = message.getBytes(UTF_8);
        assertThat(bytesPerRound(() -> messages.read(bytes, 0, bytes.length).decode(row.clear())))
                .isZero();
    }

    @Test
    void binaryAllocatesNothingPerRow() throws IOException {
        var symbol = Column.string("symbol");
        var price = Column.decimal("price");
        var time = Column.timestamp("time");
        BinaryLayout layout = BinaryLayout.builder(ByteOrder.BIG_ENDIAN)
                .text(symbol, 0, 8)
                .decimal(price, 8, 4, 4)
                .orNull(0)
                .timestamp(time, 12, 6, TimeUnit.MICROSECONDS)
                .build();
        Row row = Rule.builder()
                .keyBy(symbol)
                .orderBy(price.ascending(), time.ascending())
                .build()
                .newRow();
        UnsafeBuffer message = new UnsafeBuffer("ACME    0123456789".getBytes(UTF_8));
        assertThat(bytesPerRound(() -> layout.decode(message, 0, 18, row.clear())))
                .isZero();
    }
}
