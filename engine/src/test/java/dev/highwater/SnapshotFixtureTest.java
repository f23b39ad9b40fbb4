package dev.highwater;

import static dev.highwater.Rules.ms;
import static dev.highwater.Verdict.DUPLICATE;
import static dev.highwater.Verdict.PASS;
import static dev.highwater.WatermarkPolicy.lagAndLull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.model.Ranking;
import dev.highwater.model.Recorder;
import dev.highwater.model.Rows;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** Every release must open the files of earlier ones. A fixture is never written again: a new version adds its own. */
class SnapshotFixtureTest {
    private static final List<Column> COLUMNS = List.of(
            Column.bool("bool"),
            Column.int8("int8"),
            Column.int16("int16"),
            Column.int32("int32"),
            Column.int64("int64"),
            Column.float32("float32"),
            Column.float64("float64"),
            Column.string("string"),
            Column.binary("binary"),
            Column.timestamp("timestamp"),
            Column.date("date"),
            Column.decimal("decimal"));
    private static final Column.OfLong SERIAL = Column.serial("serial", 16);

    /** The rows that made version-1.snapshot, in partitions 0, 7 and 7, at times and clock readings 1000, 1010, 1020. */
    private static final List<List<Object>> ROWS = List.of(
            List.of(
                    true,
                    1L,
                    2L,
                    3L,
                    4L,
                    0.5,
                    -0.25,
                    "ACME",
                    new byte[] {0, -1},
                    Instant.parse("2024-02-29T12:00:00.000000001Z"),
                    LocalDate.of(2024, 2, 29),
                    new BigDecimal("1.5")),
            List.of(
                    false,
                    -128L,
                    -32_768L,
                    -2_147_483_648L,
                    Long.MIN_VALUE,
                    Double.NaN,
                    Double.NEGATIVE_INFINITY,
                    "é\uD83D\uDE00".repeat(30),
                    new byte[0],
                    Instant.MIN,
                    LocalDate.MAX,
                    new BigDecimal("-123456789012345678901234567890.0123456789")),
            Collections.nCopies(COLUMNS.size(), null));

    private final Rule rule = Rule.builder()
            .keyBy(COLUMNS.toArray(Column[]::new))
            .orderBy(SERIAL.ascending())
            .orderBy(COLUMNS.stream().map(Column::descending).toArray(Order[]::new))
            .watermark(lagAndLull(ms(5), ms(100)))
            .expireAfter(ms(500))
            .partitions(0, 7, 1023)
            .idleAfter(ms(200))
            .clockInRows()
            .dropTies()
            .build();

    @Test
    void version1HoldsEveryTypeAsAKeyAndAsAMaximum() throws Exception {
        Snapshot snapshot = version1();
        Map<Long, List<Object>> keys = new HashMap<>();
        snapshot.forEachKey((key, maximum, seen) -> {
            keys.put(seen, Recorder.read(COLUMNS, key));
            assertThat(Recorder.read(COLUMNS, maximum)).isEqualTo(keys.get(seen));
            assertThat(maximum.get(SERIAL)).isEqualTo(65_535);
        });

        assertThat(keys).isEqualTo(Map.of(1000L, canonical(0), 1010L, canonical(1), 1020L, canonical(2)));
        assertThat(snapshot.keyColumns()).isEqualTo(COLUMNS);
        assertThat(snapshot.orders()).isEqualTo(rule.orders());
        assertThat(snapshot.timeUnit()).isEqualTo(TimeUnit.MILLISECONDS);
        assertThat(snapshot.watermark()).isEqualTo(995);
        assertThat(snapshot.position()).asString(StandardCharsets.UTF_8).isEqualTo("offset 3");
        assertThat(snapshot.description()).contains("expiry 500ms");
    }

    @Test
    void version1KeysAreFoundByTodaysRows() throws Exception {
        try (OrderFilter filter = OrderFilter.builder(rule).restore(version1()).build()) {
            for (int i = 0; i < ROWS.size(); i++) {
                assertThat(filter.offer(row(i).set(SERIAL, 65_535))).isEqualTo(DUPLICATE);
                assertThat(filter.offer(row(i).set(SERIAL, 0))).isEqualTo(PASS);
            }
        }
    }

    /** Partition 1023 was marked idle, 0 last spoke at 1000 and 7 at 1020. */
    @Test
    void version1PartitionsCarryOn() throws Exception {
        try (OrderFilter filter = OrderFilter.builder(rule).restore(version1()).build()) {
            assertThat(filter.counters().partitions()).isEqualTo(3);
            filter.advanceClock(1110);
            assertThat(filter.counters().watermark()).isEqualTo(1005);
            assertThat(filter.counters().idlePartitions()).isEqualTo(1);
            filter.advanceClock(1200);
            assertThat(filter.counters().idlePartitions()).isEqualTo(2);
        }
    }

    private Row row(int index) {
        long time = 1000 + 10L * index;
        return Rows.set(rule.newRow(), COLUMNS, ROWS.get(index), 0)
                .partition(index == 0 ? 0 : 7)
                .eventTime(time)
                .clock(time);
    }

    private static List<Object> canonical(int index) {
        return Ranking.canonical(COLUMNS, ROWS.get(index));
    }

    private static Snapshot version1() throws Exception {
        return Snapshot.read(Path.of(
                SnapshotFixtureTest.class.getResource("version-1.snapshot").toURI()));
    }
}
