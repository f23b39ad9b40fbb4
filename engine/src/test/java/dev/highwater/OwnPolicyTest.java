package dev.highwater;

import static dev.highwater.Rules.KEY;
import static dev.highwater.Rules.SEQUENCE;
import static dev.highwater.Rules.byNumber;
import static dev.highwater.Rules.ms;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.model.Seeds;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A user's own policy, under many partitions. */
class OwnPolicyTest {
    private static final int ROWS = 20_000;

    private long now;
    private long questions;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void policiesAreAskedLittleMoreAmongManyPartitionsThanAmongFew(boolean idles) {
        assertThat(questionsAmong(1024, idles)).isPositive().isLessThanOrEqualTo(questionsAmong(4, idles) * 5 / 2);
    }

    @Test
    void sparingAPolicyQuestionsChangesNoWatermark() {
        Seeds.check(100, seed -> assertThat(watermarks(seed, false)).isEqualTo(watermarks(seed, true)));
    }

    private long questionsAmong(int partitions, boolean idles) {
        Rule.Builder builder = byNumber().partitions().watermark((unit, clock) -> new Fickle(clock));
        Rule rule = (idles ? builder.idleAfter(ms(5000)) : builder).build();
        Row row = rule.newRow();
        questions = 0;
        try (OrderFilter filter = OrderFilter.builder(rule).clock(() -> now).build()) {
            for (now = 0; now < ROWS; now++) {
                filter.offer(
                        row.set(KEY, 1).set(SEQUENCE, now).eventTime(2 * now).partition((int) now % partitions));
            }
        }
        return questions;
    }

    /** A policy that reads the clock for every answer is asked at every reading. */
    private List<Long> watermarks(long seed, boolean alwaysReads) {
        var random = new Random(seed);
        int partitions = 1 + random.nextInt(40);
        int oddOneIn = 1 + random.nextInt(12);
        Rule rule = byNumber()
                .partitions()
                .idleAfter(ms(1 + random.nextInt(200)))
                .watermark((unit, clock) -> new Fickle(clock) {
                    @Override
                    public long getCurrentWatermark() {
                        if (alwaysReads) {
                            assertThat(clock.getAsLong()).isLessThanOrEqualTo(now);
                        }
                        return super.getCurrentWatermark();
                    }
                })
                .build();
        Row row = rule.newRow();
        List<Long> watermarks = new ArrayList<>();
        now = 0;
        try (OrderFilter filter = OrderFilter.builder(rule).clock(() -> now).build()) {
            for (int i = 0; i < 500; i++) {
                now += random.nextInt(4);
                int partition = random.nextInt(partitions);
                long time = 2 * (now + random.nextInt(20)) + (random.nextInt(oddOneIn) == 0 ? 1 : 0);
                switch (random.nextInt(30)) {
                    case 0 -> filter.removePartition(partition);
                    case 1 -> filter.markIdle(partition);
                    case 2 -> filter.poll();
                    default ->
                        filter.offer(
                                row.set(KEY, 1).set(SEQUENCE, i).eventTime(time).partition(partition));
                }
                watermarks.add(filter.counters().watermark());
            }
        }
        return watermarks;
    }

    /** After a row of an odd time it follows the clock for a while, counting from when it is first asked. */
    private class Fickle implements WatermarkPolicy {
        private final LongSupplier clock;
        private long time;
        private long since;
        private long gained;

        Fickle(LongSupplier clock) {
            this.clock = clock;
        }

        @Override
        public long reportEvent(long timestamp) {
            time = timestamp;
            since = NONE;
            gained = 0;
            return time - 1;
        }

        @Override
        public long getCurrentWatermark() {
            questions++;
            if (time % 2 != 0 && gained < 30) {
                since = since == NONE ? clock.getAsLong() : since;
                gained = clock.getAsLong() - since;
            }
            return time + gained;
        }
    }
}
