package dev.highwater.chronicle;

import static dev.highwater.chronicle.Fixtures.ID;
import static dev.highwater.chronicle.Fixtures.SEQUENCE;
import static dev.highwater.chronicle.Fixtures.fingerprint;
import static dev.highwater.chronicle.Fixtures.longs;
import static dev.highwater.chronicle.Fixtures.mapFile;
import static dev.highwater.chronicle.Fixtures.open;
import static dev.highwater.chronicle.Fixtures.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.OrderFilter;
import dev.highwater.Rule;
import dev.highwater.StateException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What cannot be opened is refused with the reason, and left untouched. */
class RefusalTest {
    private static final long KEY = 0x1122334455667788L;

    @TempDir
    Path store;

    @TempDir
    Path elsewhere;

    @BeforeEach
    void writeThreeKeys() {
        try (OrderFilter filter = open(longs(10), store)) {
            for (int i = 0; i < 3; i++) {
                filter.offer(KEY + i, 5, 0);
            }
        }
    }

    @Test
    void ruleWithoutAKeyLimit() throws IOException {
        assertRefused(Rule.builder().keyBy(ID).orderBy(SEQUENCE.ascending()), elsewhere, "maxKeys");
        assertRefused(longs(Long.MAX_VALUE), elsewhere, "of at most 4294967296");
    }

    @Test
    void incompatibleRule() throws IOException {
        assertRefused(text(10), store, "incompatible rule");
    }

    @Test
    void limitBelowTheLiveKeys() throws IOException {
        assertRefused(longs(2), store, "Raise the key limit");
    }

    @Test
    void foreignDirectory() throws IOException {
        Files.writeString(elsewhere.resolve("notes.txt"), "mine");
        assertRefused(longs(10), elsewhere, "it is not a store, and holds \"notes.txt\"");
    }

    @Test
    void foreignFile() throws IOException {
        Path file = Files.writeString(elsewhere.resolve("notes.txt"), "mine");
        assertThatThrownBy(() -> open(longs(10), file))
                .isInstanceOf(StateException.class)
                .hasMessageContaining("it is a file");
        assertThat(file).hasContent("mine");
    }

    @ParameterizedTest
    @CsvSource({"0, not a Highwater redo log", "10, format version 257", "20, checksum", "60, checksum"})
    void foreignNewerOrCorruptLog(int offset, String reason) throws IOException {
        Damage.flip(store.resolve(StoreDirectory.LOG), offset);
        assertRefused(longs(10), store, reason);
    }

    @ParameterizedTest
    @CsvSource({"0, checksum", "11, not a Chronicle Map", "100, checksum"})
    void corruptMapHeader(int offset, String reason) throws IOException {
        Damage.flip(mapFile(store), offset);
        assertRefused(longs(10), store, reason);
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 0, 8, 9, 17, 25})
    void corruptEntryOfAClosedStore(int offsetFromKey) throws IOException {
        Damage.flip(mapFile(store), Damage.find(mapFile(store), KEY) + offsetFromKey);
        assertRefused(longs(10), store, "closed with 3 keys, and 2 can be read");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 11, 20, 4200})
    void truncatedFile(int length) throws IOException {
        for (Path file : new Path[] {mapFile(store), store.resolve(StoreDirectory.LOG)}) {
            byte[] whole = Files.readAllBytes(file);
            Files.write(file, Arrays.copyOf(whole, length));
            assertRefused(longs(10), store, "it is damaged");
            Files.write(file, whole);
        }
    }

    @Test
    void missingMap() throws IOException {
        Files.delete(mapFile(store));
        assertRefused(longs(10), store, "highwater-1.map is missing");
    }

    @Test
    void missingLog() throws IOException {
        Files.delete(store.resolve(StoreDirectory.LOG));
        assertRefused(longs(10), store, "highwater.redo is missing");
    }

    /** Twice, which shows that the first refusal let go of the lock. */
    private static void assertRefused(Rule.Builder rule, Path directory, String reason) throws IOException {
        Map<String, Long> before = fingerprint(directory);
        for (int attempt = 0; attempt < 2; attempt++) {
            assertThatThrownBy(() -> open(rule, directory))
                    .isInstanceOf(StateException.class)
                    .hasMessageContaining(reason);
        }
        assertThat(fingerprint(directory)).isEqualTo(before);
    }
}
