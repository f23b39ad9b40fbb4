package dev.highwater.flink;

import static dev.highwater.flink.Feed.Signal.END;
import static dev.highwater.flink.Feed.Signal.IDLE;
import static dev.highwater.flink.Tick.expiringAfter;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.Rule;
import dev.highwater.WatermarkPolicy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.JobID;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

/** Inputs that go idle or finish while others go on. */
@ExtendWith(Cluster.class)
@Timeout(value = 30, unit = TimeUnit.SECONDS, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class IdlenessTest {
    private static final Tick FIRST = new Tick(0, "a", 5, 1000);

    private final StreamExecutionEnvironment env = Cluster.environment(Map.of("pipeline.auto-watermark-interval", "5"));
    private final BlockingQueue<Object> seen = new LinkedBlockingQueue<>();
    private final Rule.Builder rule = expiringAfter(100).dropLateRows();

    private JobID job;
    private Outputs<Tick> outputs;

    /** Reports the rows, watermarks and idleness that leave the filter. */
    private static final class Watcher extends AbstractStreamOperator<Tick>
            implements OneInputStreamOperator<Tick, Tick> {
        private static final long serialVersionUID = 1;

        private final Shared<BlockingQueue<Object>> seen;

        Watcher(BlockingQueue<Object> seen) {
            this.seen = new Shared<>(seen);
        }

        @Override
        public void processElement(StreamRecord<Tick> record) {
            seen.get().add(record.getValue());
        }

        @Override
        public void processWatermark(Watermark mark) {
            seen.get().add(mark);
        }

        @Override
        public void processWatermarkStatus(WatermarkStatus status) {
            seen.get().add(status);
        }
    }

    @AfterEach
    void freeTheSlots() {
        Cluster.get().cancelJob(job).exceptionally(alreadyOver -> null).join();
    }

    @Test
    void idleSourceSubtaskDoesNotHoldBackTheRulesPolicy() throws InterruptedException {
        var feed = new Feed(2);
        start(feed.in(env), rule.watermark(WatermarkPolicy.limitingLag(0)));
        feed.send(0, IDLE);
        feed.send(1, FIRST, new Tick(1, "b", 1, 2000));
        await(new Watermark(1999));
        feed.send(1, new Tick(2, "a", 4, 2000));
        feed.end();

        assertThat(passed()).containsExactly(0, 1, 2);
    }

    @Test
    void policyOutlivesAFinishedSubtask() throws InterruptedException {
        var feed = new Feed(2);
        start(feed.in(env), rule.watermark(WatermarkPolicy.limitingLag(0)).idleAfter(Duration.ofMillis(50)));

        assertTimeGoesOn(() -> feed.send(0, END), feed, 1);
    }

    @Test
    void policyOutlivesAFinishedInputOfAUnion() throws InterruptedException {
        var finite = new Feed(1);
        var live = new Feed(1);
        start(finite.in(env).union(live.in(env)), rule.watermark(WatermarkPolicy.limitingLag(0)));

        assertTimeGoesOn(finite::end, live, 0);
    }

    /** The rows of the narrow input all take one of the two ways to the filter. */
    @Test
    void policyOutlivesAFinishedInputThatIsWiderThanTheOther() throws InterruptedException {
        var finite = new Feed(2);
        var live = new Feed(1);
        start(finite.in(env).union(live.in(env)), rule.watermark(WatermarkPolicy.limitingLag(0)));

        assertTimeGoesOn(finite::end, live, 0);
    }

    @Test
    void inputOfAUnionIsNotLateForBeingBehindAnother() throws InterruptedException {
        var ahead = new Feed(1);
        var behind = new Feed(1);
        start(ahead.in(env).union(behind.in(env)), rule.watermark(WatermarkPolicy.limitingLag(0)));
        var early = new Tick(1, "b", 1, 5000);
        ahead.send(0, early);
        await(early);
        behind.send(0, FIRST);
        await(new Watermark(999));
        behind.send(0, new Tick(2, "a", 6, 1000), END);
        ahead.end();

        assertThat(passed()).containsExactly(1, 0, 2);
    }

    @Test
    void streamsOwnWatermarksEndOnlyWithTheInput() throws InterruptedException {
        var feed = new Feed(2);
        start(feed.in(env), rule);
        finishOneAndIdleTheOther(() -> feed.send(0, END), feed, 1);
        feed.send(1, new Tick(1, "a", 4, 1001), new Tick(2, "b", 5, 1002), END);

        assertThat(passed()).containsExactly(0, 2);
        assertThat(outputs.dropped()).extracting(Subtask::verdictOf).containsExactly("OUT_OF_ORDER");
        assertThat(seen).last().isEqualTo(Watermark.MAX_WATERMARK);
    }

    /** Key "a" is remembered across the silence, and "b", which comes after it, expires. */
    private void assertTimeGoesOn(Runnable finish, Feed live, int subtask) throws InterruptedException {
        finishOneAndIdleTheOther(finish, live, subtask);
        live.send(subtask, new Tick(1, "a", 4, 1001), new Tick(2, "b", 5, 1002), new Tick(3, "c", 1, 2000));
        await(new Watermark(1999));
        live.send(subtask, new Tick(4, "b", 4, 2000), END);

        assertThat(passed()).containsExactly(0, 2, 3, 4);
        assertThat(outputs.dropped()).extracting(Subtask::verdictOf).containsExactly("OUT_OF_ORDER");
        assertThat(seen).last().isEqualTo(Watermark.MAX_WATERMARK);
    }

    private void finishOneAndIdleTheOther(Runnable finish, Feed live, int subtask) throws InterruptedException {
        live.send(subtask, FIRST, 999L);
        await(FIRST);
        finish.run();
        live.send(subtask, IDLE);
        await(WatermarkStatus.IDLE);
    }

    private void start(DataStream<Tick> ticks, Rule.Builder rule) {
        Filtered<Tick> filtered = Highwater.filter(ticks, rule.build(), Tick::fill);
        filtered.passed().transform("watcher", ticks.getType(), new Watcher(seen));
        outputs = Outputs.of(filtered);
        job = Cluster.submit(env);
    }

    private void await(Object expected) throws InterruptedException {
        for (Object next = seen.take(); !next.equals(expected); next = seen.take()) {
            assertThat(next).as("while waiting for %s", expected).isNotEqualTo(Watermark.MAX_WATERMARK);
        }
    }

    private List<Integer> passed() {
        Cluster.end(job).join();
        return outputs.passed().stream().map(Tick::id).toList();
    }
}
