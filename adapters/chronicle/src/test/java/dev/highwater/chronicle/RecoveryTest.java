package dev.highwater.chronicle;

import static dev.highwater.chronicle.Fixtures.ID;
import static dev.highwater.chronicle.Fixtures.NAME;
import static dev.highwater.chronicle.Fixtures.NOTE;
import static dev.highwater.chronicle.Fixtures.SEQUENCE;
import static dev.highwater.chronicle.Fixtures.copy;
import static dev.highwater.chronicle.Fixtures.longs;
import static dev.highwater.chronicle.Fixtures.mapFile;
import static dev.highwater.chronicle.Fixtures.open;
import static dev.highwater.chronicle.Fixtures.stateIn;
import static dev.highwater.chronicle.Fixtures.text;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.OrderFilter;
import dev.highwater.Row;
import dev.highwater.Rule;
import dev.highwater.StateException;
import dev.highwater.chronicle.Fixtures.State;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each state that a crash can leave, made on purpose. */
class RecoveryTest {
    private static final long KEY = 0x1122334455667788L;
    private static final Rule RULE = longs(10).build();

    @TempDir
    Path temporary;

    private Path before;
    private Path after;
    private State stateBefore;
    private State stateAfter;

    @Test
    void rowIsStoredBeforeItIsDelivered() {
        Path store = temporary.resolve("store");
        List<State> seen = new ArrayList<>();
        try (OrderFilter filter = OrderFilter.builder(longs(10).build())
                .store(ChronicleStore.at(store))
                .listener((row, verdict) -> {
                    try {
                        seen.add(stateIn(longs(10), copy(store, temporary.resolve("crashed"))));
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                })
                .build()) {
            filter.offer(1, 5, 7);
        }
        assertThat(seen).containsExactly(new State(7, Map.of("{id=1}", "{sequence=5} at 7")));
    }

    @Test
    void loggedUpdateThatMissedTheMapIsRedone() throws IOException {
        assertRedone(filter -> filter.offer(KEY, 9, 50));
    }

    @Test
    void loggedInsertThatMissedTheMapIsRedone() throws IOException {
        assertRedone(filter -> filter.offer(3, 9, 50));
    }

    @Test
    void loggedRemovalThatMissedTheMapIsRedone() throws IOException {
        assertRedone(filter -> filter.forget(RULE.newRow().set(ID, KEY)));
    }

    @Test
    void loggedResetThatMissedTheMapIsRedone() throws IOException {
        assertRedone(OrderFilter::reset);
    }

    @Test
    void halfWrittenValueBecomesTheNewOne() throws IOException {
        crashAround(filter -> filter.offer(KEY, 9, 50));
        int maximum = Damage.find(mapFile(after), KEY) + 17;
        Damage.flip(mapFile(after), maximum);
        assertThat(stateIn(longs(10), after)).isEqualTo(stateAfter);
    }

    @Test
    void halfWrittenLogRecordLeavesTheOldValue() throws IOException {
        crashAround(filter -> filter.offer(KEY, 9, 50));
        Path log = Files.copy(after.resolve(StoreDirectory.LOG), before.resolve(StoreDirectory.LOG), REPLACE_EXISTING);
        Damage.flip(log, Damage.find(log, KEY));
        assertThat(stateIn(longs(10), before)).isEqualTo(stateBefore);
    }

    @Test
    void interruptedCreationStartsAfresh() throws IOException {
        Files.writeString(temporary.resolve(StoreDirectory.NEXT_LOG), "HWCH");
        Files.writeString(temporary.resolve("highwater-1.map"), "half a header");
        assertThat(stateIn(longs(10), temporary).keys()).isEmpty();
    }

    @Test
    void interruptedRebuildIsDiscarded() throws IOException {
        crashAround(filter -> {});
        Files.writeString(after.resolve(StoreDirectory.NEXT_LOG), "HWCH");
        Files.writeString(after.resolve("highwater-0.map"), "not yet deleted");
        Files.writeString(after.resolve("highwater-2.map"), "half a header");

        assertThat(stateIn(longs(10), after)).isEqualTo(stateAfter);
        assertThat(Fixtures.fingerprint(after))
                .containsOnlyKeys(StoreDirectory.LOCK, StoreDirectory.LOG, "highwater-2.map");
    }

    @Test
    void entryTornByAPowerCutIsForgottenAndTheRestKept() throws IOException {
        crashAround(filter -> filter.announceWatermark(50));
        Damage.flip(mapFile(after), Damage.find(mapFile(after), KEY) + 17);
        assertThat(stateIn(longs(10), after)).isEqualTo(new State(50, Map.of("{id=2}", "{sequence=5} at 20")));
    }

    @Test
    void logTornByAPowerCutFallsBackToTheWatermarkAtOpening() throws IOException {
        crashAround(filter -> {});
        Path log = after.resolve(StoreDirectory.LOG);
        Damage.flip(log, Files.size(log) - RedoLog.SLOT_BYTES + 30);
        Damage.flip(log, Files.size(log) - 2L * RedoLog.SLOT_BYTES + 30);
        assertThat(stateIn(longs(10), after)).isEqualTo(new State(Long.MIN_VALUE, stateAfter.keys()));
    }

    @Test
    void fileGrowsForValuesLongerThanExpected() throws IOException {
        Path store = temporary.resolve("store");
        Rule rule = text(300).build();
        Row row = rule.newRow();
        try (OrderFilter filter = open(rule, store)) {
            long initial = Files.size(mapFile(store));
            for (int length : new int[] {1, 500, 3000}) {
                for (int i = 0; i < 300; i++) {
                    filter.offer(row.set(NAME, "k" + i)
                            .set(SEQUENCE, length)
                            .set(NOTE, "v".repeat(length))
                            .eventTime(0));
                }
            }
            assertThat(Files.size(mapFile(store))).isGreaterThan(10 * initial);
            assertThat(stateIn(text(300), copy(store, temporary.resolve("crashed"))))
                    .isEqualTo(State.of(filter));
        }
    }

    @Test
    void failureToGrowStopsTheFilterAndLosesNothing() throws IOException {
        Rule rule = text(2).build();
        Row row = rule.newRow();
        try (OrderFilter filter = open(rule, temporary)) {
            filter.offer(row.set(NAME, "a").set(SEQUENCE, 1).set(NOTE, "").eventTime(0));
            Path obstacle = Files.createDirectories(temporary.resolve("highwater-2.map/obstacle"));
            row.set(NAME, "b").set(SEQUENCE, 1).set(NOTE, "v".repeat(5000)).eventTime(0);
            assertThatThrownBy(() -> filter.offer(row))
                    .isInstanceOf(StateException.class)
                    .hasMessageContaining("cannot grow");
            Files.delete(obstacle);
        }
        assertThat(stateIn(text(2), temporary).keys()).containsOnlyKeys("{name=a}", "{name=b}");
    }

    @Test
    void onlyAPutThatLeftNoTraceInTheMapMayBeLeftOutForLackOfRoom() throws IOException {
        crashAround(filter -> filter.offer(KEY, 9, 50));
        Change put = RedoLog.read(after.resolve(StoreDirectory.LOG)).last();

        assertThat(Recovery.missedTheMap(mapFile(before), put)).isTrue();
        assertThat(Recovery.missedTheMap(mapFile(after), put)).as("written").isFalse();
        Damage.flip(mapFile(after), Damage.find(mapFile(after), KEY) + 17);
        assertThat(Recovery.missedTheMap(mapFile(after), put))
                .as("half written")
                .isFalse();
    }

    @Test
    void endOfInputExpiresTheKeysButIsNotStored() {
        try (OrderFilter filter = open(RULE, temporary)) {
            filter.offer(1, 5, 7);
            filter.endOfInput();
        }
        assertThat(stateIn(longs(10), temporary)).isEqualTo(new State(7, Map.of()));
    }

    @Test
    void fileDoesNotGrowUnderChurnAtTheKeyLimit() throws IOException {
        try (OrderFilter filter = open(longs(8192), temporary)) {
            for (int i = 0; i < 200_000; i++) {
                filter.offer(i, 0, i / 9);
            }
            assertThat(filter.counters().keysHeld()).isGreaterThan(8000);
        }
        assertThat(mapFile(temporary)).hasFileName("highwater-1.map");
    }

    @Test
    void pendingInterruptStopsNeitherOpeningNorClosing() {
        Thread.currentThread().interrupt();
        try (OrderFilter filter = open(longs(10), temporary)) {
            filter.offer(1, 5, 0);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        assertThat(stateIn(longs(10), temporary).keys()).hasSize(1);
    }

    private void assertRedone(Consumer<OrderFilter> change) throws IOException {
        crashAround(change);
        Files.copy(mapFile(before), mapFile(after), REPLACE_EXISTING);
        assertThat(stateIn(longs(10), after)).isEqualTo(stateAfter).isNotEqualTo(stateBefore);
    }

    /** Keeps the files and the state from just before a change and from just after it. */
    private void crashAround(Consumer<OrderFilter> change) throws IOException {
        Path store = temporary.resolve("store");
        try (OrderFilter filter = open(RULE, store)) {
            filter.offer(KEY, 5, 10);
            filter.offer(2, 5, 20);
            stateBefore = State.of(filter);
            before = copy(store, temporary.resolve("before"));
            change.accept(filter);
            after = copy(store, temporary.resolve("after"));
            stateAfter = State.of(filter);
        }
    }
}
