package dev.highwater;

import static dev.highwater.Rules.KEY;
import static dev.highwater.Rules.SEQUENCE;
import static dev.highwater.Rules.byNumber;
import static dev.highwater.Rules.ms;
import static dev.highwater.WatermarkPolicy.limitingLag;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What holds for both ways of holding rows, at the edges: refusals, faults and changed rules. */
class HeldRowsTest {
    private static final byte[] NOWHERE = {};

    private final Diary diary = new Diary();

    static Stream<Rule> rules() {
        return Stream.of(
                timed().sortByEventTime().build(),
                timed().waitForGaps().firstSequence(0).build());
    }

    @ParameterizedTest
    @MethodSource("rules")
    void whateverCannotHoldRowsRefusesTheOptionByName(Rule rule) {
        String option = rule.sorts ? "sortByEventTime" : "waitForGaps";

        assertThatIllegalArgumentException()
                .isThrownBy(() -> OrderFilter.builder(rule))
                .withMessageContainingAll(option, "Resequencer");
        assertThatIllegalArgumentException().isThrownBy(() -> new Keeper(rule)).withMessageContaining(option);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Engine.builder(rule).store(new MemoryStore()))
                .withMessageContainingAll(option, "snapshots");
        assertThatExceptionOfType(StateException.class)
                .isThrownBy(() -> OrderFilter.builder(timed().build())
                        .restore(suspendedWith(rule, 1, 2))
                        .build())
                .withMessageContainingAll("2 rows", option);
    }

    @ParameterizedTest
    @MethodSource("rules")
    void suspendedRowsAreDeliveredByTheNextRunAlone(Rule rule) {
        Snapshot snapshot = suspendedWith(rule, 2, 1);
        assertThat(diary.take()).containsExactly("snapshot of 2");

        try (Resequencer next = Resequencer.builder(rule).restore(snapshot).build(diary)) {
            next.offer(0, 0, 0);
        }
        assertThat(diary.take()).containsExactly("0", "1", "2");
    }

    @ParameterizedTest
    @MethodSource("rules")
    void snapshotAfterAReleaseOpensUnderARuleThatHoldsNothing(Rule rule) {
        Snapshot snapshot;
        try (Resequencer first = Resequencer.builder(rule).build(diary)) {
            first.offer(0, 5, 5);
            first.releaseHeld();
            snapshot = first.snapshot(NOWHERE);
        }
        try (OrderFilter next =
                OrderFilter.builder(timed().build()).restore(snapshot).build()) {
            assertThat(next.offer(0, 4, 6)).isEqualTo(Verdict.OUT_OF_ORDER);
        }
    }

    @Test
    void rowsOfAKeyThatAwaitsAreRefusedByARuleThatWouldNeverResumeIt() {
        Snapshot snapshot = suspendedWith(timed().waitForGaps().awaitResume().build(), 1);

        assertThatExceptionOfType(StateException.class)
                .isThrownBy(() -> Resequencer.builder(timed().waitForGaps().build())
                        .restore(snapshot)
                        .build(diary))
                .withMessageContaining("awaitResume");
    }

    @Test
    void restoredHoleIsAskedForUnderARuleThatHasBegunToAsk() {
        Snapshot snapshot = suspendedWith(timed().waitForGaps().firstSequence(0).build(), 2);
        var clock = new AtomicLong(1000);
        Rule asking = timed().waitForGaps(ms(9))
                .firstSequence(0)
                .askForGaps(ms(1), ms(50))
                .build();
        try (Resequencer next = Resequencer.builder(asking)
                .restore(snapshot)
                .clock(clock::getAndIncrement)
                .build(diary)) {
            next.poll();
            next.poll();

            assertThat(diary.take()).containsExactly("snapshot of 1", "ask 0-1 #1");
        }
    }

    /** The listener throws from its nth call of any kind, for every n. */
    @ParameterizedTest
    @CsvSource({"true, true", "true, false", "false, true", "false, false"})
    void everyAcceptedRowIsReportedOnceWhereverAFaultComes(boolean sorts, boolean threaded) {
        Rule.Builder builder =
                byNumber().watermark(limitingLag(4)).silentAfter(ms(1)).reportLosses();
        Rule rule = (sorts ? builder.sortByEventTime() : builder.waitForGaps())
                .maxHeld(3, 1 << 20)
                .build();
        for (int calls = 1; calls < 60; calls++) {
            var fuse = new Fuse(calls);
            List<Long> accepted = threaded ? publishUntilFault(rule, fuse) : offerUntilFault(rule, fuse);

            assertThat(fuse.heard)
                    .as("with a fault at call %d", calls)
                    .doesNotHaveDuplicates()
                    .containsAll(accepted);
            assertThat(fuse.heard).hasSizeLessThanOrEqualTo(accepted.size() + (threaded ? 0 : 1));
        }
    }

    private static List<Long> publishUntilFault(Rule rule, Fuse fuse) {
        List<Long> accepted = new ArrayList<>();
        try (Engine engine = Engine.builder(rule).ringSize(32).start(fuse)) {
            Publisher publisher = engine.newPublisher();
            for (long id = 0; id < 16; id++) {
                publisher.publish(row(rule, id));
                accepted.add(id);
            }
        } catch (EngineException e) {
            assertThat(e).hasCauseInstanceOf(ArithmeticException.class);
        }
        return accepted;
    }

    private static List<Long> offerUntilFault(Rule rule, Fuse fuse) {
        List<Long> accepted = new ArrayList<>();
        try (Resequencer filter = Resequencer.builder(rule).build(fuse)) {
            for (long id = 0; id < 16; id++) {
                filter.offer(row(rule, id));
                accepted.add(id);
            }
        } catch (ArithmeticException e) {
            assertThat(fuse.callsLeft).isNotPositive();
        }
        return accepted;
    }

    private static Row row(Rule rule, long id) {
        return rule.newRow()
                .set(KEY, id % 2)
                .set(SEQUENCE, id ^ 2)
                .eventTime(id ^ 1)
                .handle(id);
    }

    private Snapshot suspendedWith(Rule rule, long... sequences) {
        try (Resequencer filter = Resequencer.builder(rule).build(diary)) {
            for (long sequence : sequences) {
                filter.offer(0, sequence, sequence);
            }
            Snapshot snapshot = filter.suspend(NOWHERE);
            assertThatIllegalStateException()
                    .isThrownBy(() -> filter.offer(0, 0, 0))
                    .withMessage("the input has ended");
            return snapshot;
        }
    }

    private static Rule.Builder timed() {
        return byNumber().watermark(limitingLag(100));
    }

    private static final class Fuse implements Listener {
        final List<Long> heard = new ArrayList<>();
        int callsLeft;

        Fuse(int calls) {
            callsLeft = calls;
        }

        @Override
        public void onRow(RowView row, Verdict verdict) {
            onUndelivered(row);
        }

        @Override
        public void onUndelivered(RowView row) {
            heard.add(row.handle());
            burn();
        }

        @Override
        public void onWatermark(long watermark) {
            burn();
        }

        @Override
        public void onSilent(Values key, Values maximum, long since) {
            burn();
        }

        @Override
        public void onLoss(Values key, Values session, long first, long last) {
            burn();
        }

        private void burn() {
            if (--callsLeft <= 0) {
                throw new ArithmeticException("the listener's own");
            }
        }
    }
}
