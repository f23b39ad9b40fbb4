package dev.highwater;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.model.Spec;
import dev.highwater.model.Step;
import dev.highwater.model.Step.Kind;
import java.util.ArrayList;
import java.util.List;
import org.agrona.concurrent.BackoffIdleStrategy;

/** Drives an {@link Engine}, through one publisher or several. */
final class EngineDriver extends Driver {
    static final int MAX_ROW_BYTES = 2501;

    private static final int PUBLISHERS = 3;

    final int ringSize;

    /** What the clock shows to a thread that is publishing. */
    @SuppressWarnings("ThreadLocalUsage")
    final ThreadLocal<long[]> reading = ThreadLocal.withInitial(() -> new long[1]);

    private final List<PublisherDriver> publishers = new ArrayList<>();

    /** What it shows to the engine's own thread: between ticks the beginning of time, which must change nothing. */
    private volatile long ownReading = Long.MIN_VALUE;

    private Thread consumer;
    private Engine engine;

    /** The steps being sent. */
    private List<Step> sending = List.of();

    EngineDriver(Entrance entrance, Spec spec, long seed, Trap trap, Coverage coverage, int ringSize) {
        super(entrance, spec, seed, trap, coverage);
        this.ringSize = ringSize;
    }

    @Override
    List<Step> open(Origin origin, long clock) {
        ownReading = clock;
        Engine.Builder builder = configure(Engine.builder(rule), origin)
                .ringSize(ringSize)
                .maxRowBytes(MAX_ROW_BYTES)
                .clock(() -> Thread.currentThread().equals(consumer) ? ownReading : reading.get()[0])
                .idleStrategy(new BackoffIdleStrategy(20, 2, 20_000, 400_000))
                .threadFactory(this::newConsumer);
        boolean single = entrance == Entrance.SINGLE_PUBLISHER;
        engine = (single ? builder.singlePublisher() : builder).start(listener);
        for (int i = single ? 1 : PUBLISHERS; i > 0; i--) {
            publishers.add(new PublisherDriver(this, engine.newPublisher(), random.nextLong()));
        }
        if (!spec.usesWallClock()) {
            return List.of();
        }
        tick(clock);
        return List.of(Step.command(Kind.TICK, clock));
    }

    /** On the wall clock, the engine's own readings start a declared partition's idle timer at no set point. */
    @Override
    Step repeatable(Step step) {
        boolean declares = step.kind() == Kind.DECLARE || step.kind() == Kind.RESET;
        return declares && spec.usesWallClock() && spec.idle != null && spec.partitions != null
                ? step.as(Kind.FORGET_ALL)
                : step;
    }

    @Override
    void send(List<Step> steps) {
        sending = steps;
        int from = !trap.isArmed() && random.nextInt(4) == 0 ? fillRing(steps) : 0;
        while (from < steps.size()) {
            Step step = steps.get(from);
            if (step.kind() == Kind.FLUSH) {
                engine.flush();
                recorder.flushed();
                from++;
            } else if (step.kind() == Kind.TICK && spec.usesWallClock()) {
                tick(step.clock());
                from++;
            } else if (step.kind() == Kind.TICK && !spec.clockInRows) {
                from++;
            } else {
                from += anyPublisher().send(steps, from);
            }
        }
    }

    /** Publishes rows from a thread for each publisher, and returns them in the order that they were delivered. */
    List<Step> race(List<Step> rows) {
        List<List<Step>> shares = shareOut(rows);
        Threads.runTogether(shares.size(), number -> {
            List<Step> share = shares.get(number);
            for (int from = 0; from < share.size(); ) {
                from += publishers.get(number).send(share, from);
            }
        });
        engine.flush();
        List<Step> delivered = List.copyOf(recorder.delivered());
        if (!shareOut(delivered).equals(shares)) {
            throw new AssertionError("a publisher's rows were lost, repeated or reordered");
        }
        return delivered;
    }

    @Override
    Snapshot snapshot(long clock, byte[] position) {
        reading.get()[0] = clock;
        return anyPublisher().publisher.snapshot(position);
    }

    @Override
    Counters counters() {
        return engine.counters();
    }

    @Override
    void audit() {
        Audit.check(engine, false);
    }

    @Override
    void closeAfterFault(RuntimeException thrown) {
        assertThat(thrown).isInstanceOf(EngineException.class).cause().isSameAs(trap.fault);
        assertThatThrownBy(engine::close).isInstanceOf(EngineException.class).hasCause(trap.fault);
        long accepted = publishers.stream().mapToLong(driver -> driver.accepted).sum();
        long undelivered = counters().undelivered();
        assertThat(counters().rows() + undelivered).as("rows accounted for").isEqualTo(accepted);
        // A single publisher's last call may race the fault, and then its rows are only counted.
        long reported = entrance == Entrance.SINGLE_PUBLISHER
                ? Math.min(listener.undelivered.size(), undelivered)
                : undelivered;
        assertThat(listener.undelivered)
                .isEqualTo(sending.stream()
                        .filter(step -> step.kind() == Kind.ROW)
                        .skip(recorder.delivered().size())
                        .limit(reported)
                        .map(Step::id)
                        .toList());
    }

    @Override
    void close() {
        listener.release();
        engine.close();
    }

    private Thread newConsumer(Runnable task) {
        consumer = new Thread(task, "highwater");
        consumer.setDaemon(true);
        return consumer;
    }

    /** Lets the engine take one reading by itself. It does so between serving two flushes on an empty ring. */
    private void tick(long clock) {
        engine.flush();
        ownReading = clock;
        engine.flush();
        engine.flush();
        ownReading = Long.MIN_VALUE;
    }

    /** Stalls the listener while the first rows are published, and returns how many those were. */
    private int fillRing(List<Step> steps) {
        engine.flush();
        listener.stall();
        try {
            return anyPublisher().fillRing(steps);
        } finally {
            listener.release();
        }
    }

    private PublisherDriver anyPublisher() {
        return publishers.get(random.nextInt(publishers.size()));
    }

    private List<List<Step>> shareOut(List<Step> rows) {
        List<List<Step>> shares = new ArrayList<>();
        publishers.forEach(unused -> shares.add(new ArrayList<>()));
        rows.forEach(row -> shares.get((int) (row.id() / 16 % shares.size())).add(row));
        return shares;
    }
}
