package dev.highwater;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.Coverage.Event;
import dev.highwater.Driver.Origin;
import dev.highwater.Trap.Site;
import dev.highwater.model.Model;
import dev.highwater.model.RandomFeed;
import dev.highwater.model.Recorder;
import dev.highwater.model.Spec;
import dev.highwater.model.Step;
import dev.highwater.model.Step.Kind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;

/** One run of the simulation: a stream that passes through one filter after another, each restored from the last. */
final class SimulatedFilter {
    /** More than one segment of the table can hold. */
    private static final int SPLIT_KEYS = 1 << 14;

    private final Stretches stretches;
    private final RandomFeed feed;
    private final Random random;
    private final Coverage coverage;
    private final Trap trap = new Trap();

    /** Null in a run that keeps its state by snapshots. */
    private final TrappedStore store;

    private Model model;
    private Driver driver;

    SimulatedFilter(Stretches stretches, Coverage coverage) {
        this.stretches = stretches;
        this.coverage = coverage;
        feed = stretches.feed;
        random = new Random(feed.random.nextLong());
        store = oneIn(6) ? new TrappedStore(trap) : null;
        choosePolicy();
        model = new Model(feed.spec);
    }

    void run() {
        try {
            open(null);
            while (stretches.hasNext()) {
                playStretch();
                if (oneIn(3)) {
                    restart();
                }
            }
            if (oneIn(2)) {
                play(List.of(Step.command(Kind.END_OF_INPUT, feed.clock())));
            }
            close();
        } catch (AssertionError | RuntimeException e) {
            throw abandon(e);
        }
    }

    private void playStretch() {
        if (feed.isSpent(model.watermark())) {
            play(List.of(stretches.rewind()));
        }
        if (oneIn(5)) {
            playIntoFault();
        } else if (driver.entrance == Entrance.MANY_PUBLISHERS && oneIn(3)) {
            race(stretches.nextRows());
        } else {
            play(stretches.next());
        }
        if (oneIn(10)) {
            snapshot();
        }
    }

    private void play(List<Step> steps) {
        play(steps, 0);
    }

    private void play(List<Step> stretch, int from) {
        List<Step> steps = prepare(stretch).subList(from, stretch.size());
        driver.send(steps);
        apply(steps);
        for (int i = 0; i < 3 && steps.size() > 1; i++) {
            driver.lookUp(steps.get(random.nextInt(steps.size())), model);
        }
        flushAndCheck();
    }

    private void race(List<Step> rows) {
        apply(((EngineDriver) driver).race(prepare(rows)));
        flushAndCheck();
        coverage.add(Event.ROWS_FROM_RACING_THREADS, rows.size());
    }

    private void playIntoFault() {
        Snapshot saved = snapshot();
        // A store is ahead of the listener by at most one row, and only among rows does that say where it stands.
        List<Step> stretch = store == null ? stretches.next() : stretches.nextRows();
        List<Step> steps = new ArrayList<>(prepare(stretch));
        steps.add(Step.command(Kind.FLUSH, 0));
        var stored = new AtomicLong();
        if (store != null) {
            store.afterProgress = () -> stored.set(deliveredSinceCheck() + 1);
        }
        Site site = chooseSite();
        RuntimeException thrown = sendWithTrap(steps, site);
        if (store != null) {
            store.afterProgress = () -> {};
        }
        if (thrown == null) {
            apply(steps);
            driver.check(model);
            return;
        }
        coverage.add(site);
        driver.closeAfterFault(thrown);
        driver.retire();
        if (store == null) {
            recoverFromSnapshot(saved, steps);
            play(stretch);
        } else {
            int delivered = (int) deliveredSinceCheck();
            recoverFromStore(steps.subList(0, (int) Math.max(delivered, stored.get())));
            play(stretch, delivered);
        }
    }

    /** Returns what the trap made a call throw, or null if the steps never reached it. */
    private RuntimeException sendWithTrap(List<Step> steps, Site site) {
        trap.arm(site, random.nextInt(1 + random.nextInt(site == Site.ON_ROW ? steps.size() : 1 + steps.size() / 10)));
        try {
            driver.send(steps);
        } catch (RuntimeException e) {
            if (trap.hasThrown()) {
                return e;
            }
            throw e;
        } finally {
            trap.disarm();
        }
        assertThat(trap.hasThrown()).as("a fault was swallowed").isFalse();
        return null;
    }

    private void recoverFromSnapshot(Snapshot saved, List<Step> sent) {
        Model resumed = model.resumedUnder(feed.spec);
        sent.forEach(model::apply);
        driver.checkUpToFault(model);
        model = resumed;
        open(saved);
    }

    private void recoverFromStore(List<Step> stored) {
        stored.forEach(model::apply);
        driver.checkUpToFault(model);
        model = model.resumedUnder(feed.spec);
        open(null);
        snapshot();
    }

    private void restart() {
        Snapshot saved = oneIn(100) ? throughFile(snapshot()) : snapshot();
        close();
        if (oneIn(2)) {
            feed.changeRule();
            choosePolicy();
            coverage.add(Event.RULE_CHANGES);
        }
        int alive = model.resumedUnder(feed.spec).alive().size();
        if (feed.spec.maxKeys != null && alive > feed.spec.maxKeys) {
            assertThatThrownBy(() -> newDriver().open(new Origin(saved, store), feed.clock()))
                    .isInstanceOf(StateException.class)
                    .hasMessageContaining("key limit");
            feed.spec.maxKeys = (long) alive;
            coverage.add(Event.RESTORES_OVER_THE_KEY_LIMIT);
        }
        model = model.resumedUnder(feed.spec);
        open(saved);
    }

    private void open(Snapshot saved) {
        if (driver != null) {
            coverage.add(store == null ? Event.RESTORES_FROM_SNAPSHOTS : Event.RESTORES_FROM_STORES);
        }
        Driver opening = newDriver();
        opening.open(new Origin(saved, store), stretches.earliestClock()).forEach(model::apply);
        driver = opening;
    }

    private Driver newDriver() {
        List<Entrance> entrances = stretches.takesLongs && !oneIn(4) ? Entrance.FOR_LONGS : Entrance.FOR_ANY_RULE;
        Entrance entrance = entrances.get(random.nextInt(entrances.size()));
        return entrance.isEngine()
                ? new EngineDriver(entrance, feed.spec, random.nextLong(), trap, coverage, stretches.ringSize())
                : new FilterDriver(entrance, feed.spec, random.nextLong(), trap, coverage);
    }

    /** The close itself must deliver the reports that are still due. */
    private void close() {
        driver.close();
        driver.recorder.flushed();
        model.apply(Step.command(Kind.FLUSH, 0));
        driver.check(model);
        driver.retire();
    }

    private Snapshot snapshot() {
        byte[] position = ByteBuffer.allocate(Long.BYTES).putLong(driver.rows()).array();
        Step step = Step.command(Kind.SNAPSHOT, stretches.earliestClock());
        Snapshot snapshot = driver.snapshot(step.clock(), position);
        driver.recorder.flushed();
        model.apply(step);
        driver.check(model);
        driver.audit();
        Recorder.assertHolds(snapshot, model);
        assertThat(snapshot.position()).isEqualTo(position);
        if (store != null) {
            assertThat(store.inner.entries.size())
                    .as("keys stored")
                    .isEqualTo(model.alive().size());
        }
        coverage.add(Event.SNAPSHOTS);
        coverage.add(Event.SNAPSHOTS_OF_SPLIT_TABLES, snapshot.keyCount() > SPLIT_KEYS ? 1 : 0);
        return snapshot;
    }

    private Snapshot throughFile(Snapshot snapshot) {
        try {
            Path file = Files.createTempFile("highwater", ".snapshot");
            try {
                snapshot.writeTo(file);
                Snapshot read = Snapshot.read(file);
                assertThat(read.position()).isEqualTo(snapshot.position());
                coverage.add(Event.SNAPSHOT_FILES);
                return read;
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private List<Step> prepare(List<Step> stretch) {
        List<Step> steps = new ArrayList<>(stretch);
        steps.replaceAll(step -> step.kind() == Kind.SNAPSHOT ? step.as(Kind.FLUSH) : driver.repeatable(step));
        driver.recorder.expect(driver.entrance.takesRows() ? steps : List.of());
        return steps;
    }

    private void apply(List<Step> steps) {
        int commands = 0;
        for (Step step : steps) {
            model.apply(step);
            commands += step.kind() == Kind.ROW ? 0 : 1;
        }
        coverage.add(Event.COMMANDS, commands);
    }

    private void flushAndCheck() {
        Step flush = Step.command(Kind.FLUSH, 0);
        driver.send(List.of(flush));
        model.apply(flush);
        driver.check(model);
    }

    private long deliveredSinceCheck() {
        return driver.counters().rows() - driver.rows();
    }

    private Site chooseSite() {
        List<Site> sites = new ArrayList<>();
        if (driver.entrance.hasListener()) {
            sites.addAll(List.of(Site.ON_ROW, Site.ON_WATERMARK, Site.ON_EXPIRED, Site.ON_FORGOTTEN));
        }
        if (driver.entrance.isEngine()) {
            sites.add(Site.ON_BATCH_END);
        }
        if (store != null) {
            sites.addAll(List.of(Site.BEFORE_STORE_WRITE, Site.AFTER_STORE_WRITE));
        }
        if (feed.spec.beforeEvent != null || sites.isEmpty()) {
            sites.add(Site.POLICY);
        }
        return sites.get(random.nextInt(sites.size()));
    }

    private void choosePolicy() {
        Spec spec = feed.spec;
        if (spec.timed && oneIn(2)) {
            spec.beforeEvent = oneIn(3) ? () -> trap.pass(Site.POLICY) : null;
        }
    }

    private AssertionError abandon(Throwable cause) {
        var failure = new AssertionError(
                (driver == null ? "" : driver.entrance + ", ") + (store == null ? "" : "with a store, ") + feed.spec
                        + ": " + cause,
                cause);
        try {
            if (driver != null) {
                driver.close();
            }
        } catch (RuntimeException e) {
            failure.addSuppressed(e);
        }
        return failure;
    }

    private boolean oneIn(int count) {
        return random.nextInt(count) == 0;
    }
}
