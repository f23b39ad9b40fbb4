package dev.highwater;

import static dev.highwater.Rules.KEY;
import static dev.highwater.Rules.SEQUENCE;
import static dev.highwater.Rules.byNumber;
import static dev.highwater.Rules.ms;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class GapsTest {
    private static final Column.OfLong SESSION = Column.int64("session");

    private final Diary diary = new Diary();
    private long clock;
    private int readings;

    @Test
    void slowerLineFillsTheHoleAndItsCopiesAreDropped() {
        try (Resequencer feed = open(byNumber().waitForGaps(ms(5)))) {
            assertThat(offer(feed, 1, 3, 3, 2, 2)).containsExactly(false, true, false, false, false);

            assertThat(diary.take()).containsExactly("1", "3 DUPLICATE", "2", "3", "2 OUT_OF_ORDER");
            assertThat(feed.counters().holesFilled()).isEqualTo(1);
        }
    }

    @Test
    void holeIsAskedForUntilItIsGivenUp() {
        try (Resequencer feed = open(byNumber().waitForGaps(ms(10)).askForGaps(ms(2), ms(5)))) {
            offer(feed, 1, 5);
            pollAt(feed, 1, 2);
            offer(feed, 3);
            pollAt(feed, 6, 7, 9);
            assertThat(diary.take()).containsExactlyInAnyOrder("1", "ask 2-4 #1", "ask 2-2 #2", "ask 4-4 #2");

            pollAt(feed, 10);
            assertThat(diary.take()).containsExactly("lost 2-2", "3", "lost 4-4", "5");
            assertThat(feed.poll()).isZero();
        }
    }

    @Test
    void clockIsNotReadWhileNothingIsHeld() {
        try (Resequencer feed = open(byNumber().waitForGaps(ms(5)))) {
            offer(feed, 1, 2, 2, 3);
            feed.poll();

            assertThat(readings).isZero();
        }
    }

    @Test
    void waitingNeedsNoEventTimeThoughAUnitOrAClockAloneDoes() {
        Rule.Builder builder = byNumber().timeUnit(TimeUnit.MICROSECONDS).clockInRows();

        assertThat(builder.build().usesEventTime()).isTrue();
        assertThat(builder.waitForGaps(ms(1)).build().usesEventTime()).isFalse();
    }

    @Test
    void heartbeatShowsThatTheLastRowsWereLost() {
        try (Resequencer feed = open(byNumber().waitForGaps(ms(5)))) {
            offer(feed, 1);
            feed.sentThrough(point(feed, 3));
            pollAt(feed, 5);
            offer(feed, 3, 4);

            assertThat(diary.take()).containsExactly("1", "lost 2-3", "3 DUPLICATE", "4");
            assertThatExceptionOfType(InvalidRowException.class)
                    .isThrownBy(() -> feed.sentThrough(point(feed, 0).setNull(SEQUENCE)))
                    .withMessageContaining("sequence is null");
        }
    }

    @Test
    void lateJoinerHoldsEverythingUntilItHasABook() {
        try (Resequencer feed = open(byNumber().waitForGaps(ms(5)).awaitResume())) {
            offer(feed, 7, 8, 9, 11);
            pollAt(feed, 100);
            assertThat(feed.maximumOf(point(feed, 0))).isNull();
            feed.resumeAt(point(feed, 8));
            pollAt(feed, 104);

            assertThat(diary.take()).containsExactly("resumed at 8", "7 OUT_OF_ORDER", "8 DUPLICATE", "9");
        }
    }

    @Test
    void listenerHearsOnlyOfAResumptionThatRaisesTheMaximum() {
        try (Resequencer feed = open(byNumber().waitForGaps())) {
            offer(feed, 1, 2, 5);
            feed.resumeAt(point(feed, 1));
            feed.resumeAt(point(feed, 2));
            feed.resumeAt(point(feed, 4));

            assertThat(diary.take()).containsExactly("1", "2", "resumed at 4", "5");
        }
    }

    @Test
    void stalledKeyReportsItsLossOnceAndPassesNothing() {
        try (Resequencer feed = open(byNumber().waitForGaps(ms(5)).stallOnLoss().maxHeld(2, 1 << 20))) {
            offer(feed, 1, 3, 4);
            pollAt(feed, 5, 50);
            offer(feed, 5, 6);
        }

        assertThat(diary.take()).containsExactly("1", "lost 2-2", "3 FULL", "4 FULL", "5 undelivered", "6 undelivered");
    }

    @Test
    void nextSessionDoesNotOvertakeAStalledOneWhoseRowsMadeRoom() {
        Rule.Builder rule = Rule.builder().orderBy(SESSION.ascending(), SEQUENCE.ascending());
        try (Resequencer feed = open(rule.waitForGaps().stallOnLoss().maxHeld(2, 1 << 20))) {
            Row row = feed.rule.newRow();
            for (long sequence : new long[] {11, 13, 21, 22}) {
                feed.offer(row.set(SESSION, sequence / 10).set(SEQUENCE, sequence));
            }
            assertThat(diary.take()).containsExactly("11", "lost 12-12", "13 FULL");

            feed.resumeAt(row.set(SESSION, 1).set(SEQUENCE, 13));
            assertThat(diary.take()).containsExactly("resumed at 13", "21", "22");
        }
    }

    @Test
    void shuffledRowsAllComeOutInOrder() {
        List<Long> sequences =
                new ArrayList<>(LongStream.range(0, 50_000).boxed().toList());
        Collections.shuffle(sequences, new Random(1));
        try (Resequencer feed = open(byNumber().waitForGaps().firstSequence(0))) {
            sequences.forEach(sequence -> offer(feed, sequence));

            assertThat(diary.take())
                    .isEqualTo(
                            LongStream.range(0, 50_000).mapToObj(Long::toString).toList());
        }
    }

    /** So many keys are found by their ages, rather than by the wheel. */
    @Test
    void keysThatHoldRowsKeepTheirPlacesAtALargeKeyLimit() {
        int limit = 40_000;
        try (Resequencer feed = open(
                byNumber().waitForGaps().firstSequence(0).expireAfter(ms(10)).maxKeys(limit))) {
            for (int key = 0; key < limit; key++) {
                feed.offer(key, key == 7 ? 0 : 1, 0);
            }
            feed.offer(-1, 0, 100);
            feed.offer(-2, 0, 100);
            assertThat(diary.take()).containsExactly("0", "0", "0 FULL");

            feed.releaseHeld();
            assertThat(feed.counters().keysHeld()).isEqualTo(1);
        }
    }

    private Resequencer open(Rule.Builder rule) {
        return Resequencer.builder(rule.build()).clock(this::read).build(diary);
    }

    private long read() {
        readings++;
        return clock;
    }

    private void pollAt(Resequencer feed, long... times) {
        for (long time : times) {
            clock = time;
            feed.poll();
        }
    }

    private static Row point(Resequencer feed, long sequence) {
        return feed.rule.newRow().set(KEY, 0).set(SEQUENCE, sequence);
    }

    private static List<Boolean> offer(Resequencer feed, long... sequences) {
        return LongStream.of(sequences)
                .mapToObj(sequence -> feed.offer(0, sequence, 0))
                .toList();
    }
}
