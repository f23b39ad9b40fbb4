package dev.highwater.bench.jet;

import com.hazelcast.core.Hazelcast;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.jet.pipeline.Pipeline;
import com.hazelcast.jet.pipeline.SinkBuilder;
import com.hazelcast.jet.pipeline.SourceBuilder;
import com.hazelcast.jet.pipeline.SourceBuilder.TimestampedSourceBuffer;
import dev.highwater.bench.Contender;
import dev.highwater.bench.RowBlock;
import dev.highwater.bench.Workload;
import java.io.Serializable;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Hazelcast Jet's {@code mapStateful} on one embedded member, between a custom source and a counting sink. */
public final class JetStateful implements Contender {
    // Jet drops a row behind its watermark, and evicts state only when a throttled watermark arrives. So the source
    // stamps each row with the highest event time so far, the function tests expiry itself, and the time to live only
    // frees memory.

    private static final String BLOCKS = "blocks";

    private final Blocks blocks = new Blocks();
    private final HazelcastInstance member = Hazelcast.newHazelcastInstance(JetMember.isolated());
    private final CompletableFuture<Void> job;

    public JetStateful(Workload workload) {
        member.getUserContext().put(BLOCKS, blocks);
        job = member.getJet().newJob(pipeline(workload.expiry())).getFuture();
    }

    @Override
    public long judge(RowBlock rows) {
        var block = new Block(rows, new CompletableFuture<>());
        blocks.toSink.add(block);
        blocks.toSource.add(block);
        // The job ends only by failing, and then this throws.
        return (Long) CompletableFuture.anyOf(block.passed, job).join();
    }

    @Override
    public void close() {
        member.getLifecycleService().terminate();
    }

    private static Pipeline pipeline(long expiry) {
        Pipeline pipeline = Pipeline.create();
        pipeline.readFrom(
                        SourceBuilder.timestampedStream("rows", context -> new BlockSource(context.hazelcastInstance()))
                                .<Item>fillBufferFn(BlockSource::fill)
                                .build())
                .withNativeTimestamps(0)
                .groupingKey(Item::key)
                .mapStateful(
                        expiry, State::new, (state, key, item) -> state.offer(item, expiry), (state, key, time) -> null)
                .writeTo(SinkBuilder.sinkBuilder("verdicts", context -> new CountingSink(context.hazelcastInstance()))
                        .<Boolean>receiveFn(CountingSink::count)
                        .preferredLocalParallelism(1)
                        .build());
        return pipeline;
    }

    private static Blocks blocksOf(HazelcastInstance member) {
        return (Blocks) Objects.requireNonNull(member.getUserContext().get(BLOCKS));
    }

    private record Item(Long key, long order, long watermark) {}

    private record Block(RowBlock rows, CompletableFuture<Long> passed) {}

    private static final class Blocks {
        final BlockingQueue<Block> toSource = new LinkedBlockingQueue<>();
        final BlockingQueue<Block> toSink = new LinkedBlockingQueue<>();
    }

    private static final class State implements Serializable {
        private static final long serialVersionUID = 1;

        private long seen;
        private long maximum = Long.MIN_VALUE;

        boolean offer(Item item, long expiry) {
            boolean dead = item.watermark - seen >= expiry;
            seen = item.watermark;
            if (!dead && item.order < maximum) {
                return false;
            }
            maximum = item.order;
            return true;
        }
    }

    private static final class BlockSource {
        private static final int BATCH = 1024;

        private final BlockingQueue<Block> waiting;
        private @Nullable Block block;
        private int next;
        private long watermark = Long.MIN_VALUE;

        BlockSource(HazelcastInstance member) {
            waiting = blocksOf(member).toSource;
        }

        void fill(TimestampedSourceBuffer<Item> buffer) throws InterruptedException {
            if (block == null) {
                block = waiting.poll(100, TimeUnit.MILLISECONDS);
                next = 0;
            }
            if (block != null) {
                RowBlock rows = block.rows;
                for (int end = Math.min(next + BATCH, rows.count); next < end; next++) {
                    watermark = Math.max(watermark, rows.times[next]);
                    buffer.add(new Item(rows.keys[next], rows.orders[next], watermark), watermark);
                }
                block = next == rows.count ? null : block;
            }
        }
    }

    private static final class CountingSink {
        private final BlockingQueue<Block> waiting;
        private @Nullable Block block;
        private int judged;
        private long passed;

        CountingSink(HazelcastInstance member) {
            waiting = blocksOf(member).toSink;
        }

        void count(boolean pass) {
            if (block == null) {
                block = waiting.remove();
                judged = 0;
                passed = 0;
            }
            passed += pass ? 1 : 0;
            if (++judged == block.rows.count) {
                block.passed.complete(passed);
                block = null;
            }
        }
    }
}
