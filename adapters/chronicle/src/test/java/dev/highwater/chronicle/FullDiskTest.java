package dev.highwater.chronicle;

import static dev.highwater.chronicle.Fixtures.NAME;
import static dev.highwater.chronicle.Fixtures.NOTE;
import static dev.highwater.chronicle.Fixtures.SEQUENCE;
import static dev.highwater.chronicle.Fixtures.mapFile;
import static dev.highwater.chronicle.Fixtures.open;
import static dev.highwater.chronicle.Fixtures.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.highwater.OrderFilter;
import dev.highwater.Row;
import dev.highwater.Rule;
import dev.highwater.StateException;
import dev.highwater.Verdict;
import dev.highwater.chronicle.Fixtures.State;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A store that could not grow reopens in the room that there is. */
@Timeout(120)
class FullDiskTest {
    private static final Rule RULE =
            text(20_000).expireAfter(Duration.ofHours(1)).build();
    private static final String REOPENED = "reopened with every delivered row";

    @TempDir
    Path disk;

    private long mapBytes;
    private long logBytes;

    @BeforeEach
    void measureAStore(@TempDir Path store) throws IOException {
        open(RULE, store).close();
        mapBytes = Files.size(mapFile(store));
        logBytes = Files.size(store.resolve(StoreDirectory.LOG));
    }

    @Test
    void storeReopensUnderALimitOnFileSize() throws Exception {
        assertReopensUnder("sh", "-c", "ulimit -f $0 && exec \"$@\"", String.valueOf(mapBytes * 3 / 2 / 512));
    }

    /**
     * The disk is a small one that only the child can see. Chronicle wants a tenth of a map to spare. The second disk
     * has room for the doubled map but not for its log.
     */
    @ParameterizedTest
    @CsvSource({"2.2, 2", "3, 1.5"})
    void storeReopensOnADiskWithRoomForOneCopy(double maps, double logs) throws Exception {
        long size = (long) (maps * mapBytes + logs * logBytes);
        String mount = "mount -t tmpfs -o size=" + size + " none \"$0\" && exec \"$@\"";
        assertReopensUnder("unshare", "--map-root-user", "--mount", "sh", "-c", mount, disk.toString());
    }

    private void assertReopensUnder(String... wrapper) throws Exception {
        assumeTrue(Child.canRunUnder(List.of(wrapper)), "this system cannot limit a process's disk that way");
        assertThat(Child.output(List.of(wrapper), Child.flags(), Filler.class, disk))
                .contains(REOPENED);
    }

    /** Fills a store until it stops: once with new keys, and once by lengthening the values of old ones. */
    static final class Filler {
        private static final int KEYS = 3000;

        private Filler() {}

        public static void main(String[] args) throws IOException {
            Path store = Path.of(args[0], "store");
            for (int shortRows : new int[] {0, KEYS}) {
                State delivered = fill(store, shortRows);
                try (OrderFilter filter = open(RULE, store)) {
                    assertThat(State.of(filter)).isEqualTo(delivered);
                    assertThat(filter.offer(row(2 * KEYS, ""))).isEqualTo(Verdict.PASS);
                }
                Fixtures.delete(store);
            }
            System.out.println(REOPENED);
        }

        private static State fill(Path store, int shortRows) {
            try (OrderFilter filter = open(RULE, store);
                    OrderFilter inMemory = OrderFilter.builder(RULE).build()) {
                assertThatThrownBy(() -> {
                            for (int i = 0; i < shortRows + KEYS; i++) {
                                String note = i < shortRows ? "" : "v".repeat(2000);
                                filter.offer(row(i, note));
                                inMemory.offer(row(i, note));
                            }
                        })
                        .isInstanceOf(StateException.class)
                        .hasMessageContaining("cannot grow");
                return State.of(inMemory);
            }
        }

        private static Row row(int number, String note) {
            return RULE.newRow()
                    .set(NAME, "k" + number % KEYS)
                    .set(SEQUENCE, number)
                    .set(NOTE, note)
                    .eventTime(number);
        }
    }
}
