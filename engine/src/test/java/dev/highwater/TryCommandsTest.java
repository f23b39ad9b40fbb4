package dev.highwater;

import static dev.highwater.Rules.KEY;
import static dev.highwater.Rules.SEQUENCE;
import static dev.highwater.Rules.SYMBOL;
import static dev.highwater.Rules.byNumber;
import static dev.highwater.Rules.bySymbol;
import static dev.highwater.WatermarkPolicy.limitingLag;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;

class TryCommandsTest {
    private static final byte[] POSITION = {7};

    @Test
    void everyCommandSaysSoWhenTheRingIsFullAndDoesItsWorkWhenThereIsRoom() {
        Rule rule = bySymbol().partitions().clockInRows().waitForGaps().build();
        var listener = new StalledListener();
        try (Engine engine = Engine.builder(rule).ringSize(2).start(listener)) {
            Publisher publisher = engine.newPublisher();
            Row[] rows = {row(rule, 5), row(rule, 9), row(rule, 0)};
            List<BooleanSupplier> commands = List.of(
                    () -> publisher.trySentThrough(rows[0]),
                    publisher::tryReleaseHeld,
                    () -> publisher.tryResumeAt(rows[1]),
                    () -> publisher.tryForget(rows[2]),
                    publisher::tryForgetAll,
                    publisher::tryReset,
                    () -> publisher.tryDeclarePartition(1),
                    () -> publisher.tryDeclarePartition(2),
                    () -> publisher.tryAnnounceWatermark(3, 50),
                    () -> publisher.tryMarkIdle(1),
                    () -> publisher.tryRemovePartition(2),
                    () -> publisher.tryAdvanceClock(60),
                    () -> publisher.trySnapshot(POSITION),
                    publisher::tryEndOfInput);
            publisher.publish(row(rule, 1));
            publisher.publish(row(rule, 2));
            listener.awaitStall();
            List<Boolean> whileFull =
                    commands.stream().map(BooleanSupplier::getAsBoolean).toList();
            boolean suspended = publisher.trySuspend(POSITION);
            listener.release();

            assertThat(whileFull).containsOnly(false);
            assertThat(suspended).isFalse();
            for (BooleanSupplier command : commands) {
                engine.flush();
                assertThat(command.getAsBoolean()).isTrue();
            }
            engine.flush();
            Counters counters = engine.counters();
            assertThat(List.of(
                            counters.numbersLost(),
                            counters.keysForgotten(),
                            counters.resets(),
                            counters.partitions(),
                            counters.idlePartitions(),
                            counters.watermark()))
                    .containsExactly(3L, 1L, 1L, 2L, 1L, Long.MAX_VALUE);
        }
    }

    @Test
    void suspensionThatIsNotAwaitedReachesTheListener() {
        Rule rule = byNumber().watermark(limitingLag(100)).sortByEventTime().build();
        var result = new CompletableFuture<Snapshot>();
        var diary = new Diary() {
            @Override
            public void onSnapshot(Snapshot snapshot) {
                result.complete(snapshot);
            }
        };
        try (Engine engine = Engine.builder(rule).start(diary)) {
            Publisher publisher = engine.newPublisher();
            publisher.publish(rule.newRow().set(KEY, 0).set(SEQUENCE, 1).eventTime(10));
            assertThat(publisher.tryAnnounceWatermark(9)).isTrue();
            assertThat(publisher.trySuspend(POSITION)).isTrue();
        }

        assertThat(diary.take()).isEmpty();
        assertThat(result.join().position()).isEqualTo(POSITION);
        assertThat(List.of(result.join().rowsHeld(), result.join().watermark())).containsExactly(1L, 9L);
    }

    @Test
    void defaultRingTakesAPacketAndItsColumns() {
        Rule rule = bySymbol().waitForGaps().build();
        List<Integer> sizes = new ArrayList<>();
        try (Engine engine = Engine.builder(rule)
                .start((row, verdict) -> sizes.add(row.payload().capacity()))) {
            engine.newPublisher()
                    .publish(rule.newRow()
                            .set(SYMBOL, "SESSION001")
                            .set(SEQUENCE, 1)
                            .payload(new byte[1400], 0, 1400));
        }

        assertThat(sizes).containsExactly(1400);
    }

    private static Row row(Rule rule, long sequence) {
        return rule.newRow()
                .set(SYMBOL, "a")
                .set(SEQUENCE, sequence)
                .eventTime(0)
                .partition(0)
                .clock(0);
    }
}
