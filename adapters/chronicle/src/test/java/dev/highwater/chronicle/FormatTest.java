package dev.highwater.chronicle;

import static dev.highwater.chronicle.Fixtures.NAME;
import static dev.highwater.chronicle.Fixtures.NOTE;
import static dev.highwater.chronicle.Fixtures.SEQUENCE;
import static dev.highwater.chronicle.Fixtures.longs;
import static dev.highwater.chronicle.Fixtures.open;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.OrderFilter;
import dev.highwater.Row;
import dev.highwater.Rule;
import dev.highwater.chronicle.Fixtures.State;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import net.openhft.chronicle.map.ChronicleMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FormatTest {
    @TempDir
    Path directory;

    /** These files are never regenerated. The second was not closed, and its last change is in its log only. */
    @ParameterizedTest
    @ValueSource(strings = {"version-1-closed.zip", "version-1-crashed.zip"})
    void opensVersionOne(String fixture) throws IOException {
        try (var zip = new ZipInputStream(getClass().getResourceAsStream(fixture))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                Files.copy(zip, directory.resolve(entry.getName()));
            }
        }
        Rule rule = Fixtures.text(10).partitions(0, 1).build();
        try (OrderFilter filter = open(rule, directory)) {
            assertThat(State.of(filter))
                    .isEqualTo(new State(
                            200,
                            Map.of(
                                    "{name=ACME}",
                                    "{sequence=43, note=second} at 500",
                                    "{name=Zürich}",
                                    "{sequence=-7, note=" + "long ".repeat(40) + "} at 200",
                                    "{name=null}",
                                    "{sequence=1, note=null} at 300")));
            Row row = rule.newRow();
            filter.offer(row.set(NAME, "ACME")
                    .set(SEQUENCE, 44)
                    .set(NOTE, "")
                    .partition(1)
                    .eventTime(900));
            assertThat(filter.counters().watermark()).isEqualTo(500);
        }
    }

    @Test
    void chronicleItselfReadsAClosedStore() throws IOException {
        try (OrderFilter filter = open(longs(5000), directory)) {
            for (int key = 0; key < 5000; key++) {
                filter.offer(key, -key, 7);
            }
        }
        try (ChronicleMap<byte[], byte[]> map = ChronicleMap.of(byte[].class, byte[].class)
                .createPersistedTo(Fixtures.mapFile(directory).toFile())) {
            assertThat(map.size()).isEqualTo(5000);
            ByteBuffer value =
                    ByteBuffer.wrap(map.get(ByteBuffer.allocate(8).putLong(42).array()));
            assertThat(new long[] {value.getLong(), value.getLong()}).containsExactly(7, -42);
        }
    }
}
