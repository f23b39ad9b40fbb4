package dev.highwater.model;

import dev.highwater.Column;
import dev.highwater.Order;
import dev.highwater.model.Step.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A {@link RandomFeed} under the options that only the {@link HoldingModel} knows, with sequences that have holes. */
public final class HoldingFeed {
    public enum Mode {
        HOLDS_NOTHING,
        SORTS,
        WAITS
    }

    public final Spec spec;
    public final Random random;

    private final RandomFeed feed;
    private final Map<List<Object>, Sender> senders = new HashMap<>();
    private final boolean numbered;
    private final boolean smallValues;
    private final int rowsPerOddity;
    private final int disorder;

    /** Where one key's sender has got to. */
    private final class Sender {
        long session;
        long sequence = start();

        /** Mostly the next number, and else a copy, a straggler, a skip, a stray or a new session. */
        List<Object> next() {
            if (feed.oneIn(20 * rowsPerOddity)) {
                session++;
                sequence = start();
            }
            long number = !feed.oneIn(rowsPerOddity)
                    ? ++sequence
                    : switch (random.nextInt(12)) {
                        case 0 -> sequence + random.nextInt(8, 14);
                        case 1, 2, 3 -> sequence += random.nextInt(2, 5);
                        default -> sequence - random.nextInt(disorder);
                    };
            Long shown = !smallValues && feed.oneIn(60) ? null : (Long) fit(number);
            return spec.orders.size() == 1
                    ? Arrays.asList(shown)
                    : Arrays.asList(name(feed.oneIn(12) ? session - 1 : session), shown);
        }

        private long start() {
            return smallValues || !feed.oneIn(6)
                    ? random.nextInt(-1, 4)
                    : feed.oneIn(2) ? Long.MAX_VALUE - 20 : Long.MIN_VALUE;
        }
    }

    public HoldingFeed(long seed, Mode mode) {
        feed = new RandomFeed(seed);
        random = feed.random;
        spec = feed.spec;
        spec.watermarkStep = 1;
        spec.sort = mode == Mode.SORTS;
        spec.waits = mode == Mode.WAITS;
        spec.timed |= spec.sort;
        smallValues = feed.oneIn(4);
        numbered = spec.waits || smallValues || !feed.oneIn(3);
        rowsPerOddity = random.nextInt(2, 6);
        disorder = random.nextInt(2, 14);
        chooseColumns();
        chooseSmallOptions();
        if (mode != Mode.HOLDS_NOTHING && feed.oneIn(2)) {
            spec.maxHeldRows = random.nextLong(1, 30);
            spec.maxHeldBytes = smallValues ? random.nextLong(100, 3000) : Long.MAX_VALUE;
        }
        if (spec.waits) {
            chooseWaiting();
        }
    }

    /** Rows and every command that the rule allows, ending in a flush. */
    public List<Step> steps(int count) {
        return adapt(feed.steps(count), true);
    }

    public List<Step> rows(int count) {
        return adapt(feed.rows(count), false);
    }

    private List<Step> adapt(List<Step> given, boolean withCommands) {
        List<Step> steps = new ArrayList<>();
        long clock = Long.MIN_VALUE;
        for (Step step : given) {
            // A wait reads its own clock only while it holds rows, so it would not see that one step back.
            clock = spec.waits && !spec.clockInRows ? Math.max(clock, step.clock()) : step.clock();
            List<Object> key = smallValues && !step.key().isEmpty() ? List.of(random.nextLong(4)) : step.key();
            List<Object> order = !numbered || key.size() < spec.keys.size()
                    ? step.order()
                    : senders.computeIfAbsent(Ranking.canonical(spec.keys, key), unused -> new Sender())
                            .next();
            Kind kind = withCommands && step.kind() == Kind.ROW ? kindFor(order) : step.kind();
            steps.add(new Step(step.id(), kind, key, order, step.time(), step.partition(), clock));
        }
        return steps;
    }

    private Kind kindFor(List<Object> order) {
        if (spec.waits && order.get(order.size() - 1) != null && feed.oneIn(6)) {
            return feed.oneIn(4) ? Kind.TICK : feed.oneIn(3) ? Kind.RESUME_AT : Kind.SENT_THROUGH;
        }
        return feed.oneIn(300) ? Kind.RELEASE_HELD : feed.oneIn(60) ? Kind.SNAPSHOT : Kind.ROW;
    }

    private void chooseColumns() {
        if (smallValues) {
            spec.keys.clear();
            spec.keys.add(Column.int64("key"));
        }
        if (numbered) {
            spec.orders.clear();
            if (feed.oneIn(2)) {
                spec.orders.add(
                        smallValues || feed.oneIn(2)
                                ? new Order(Column.int64("session"), feed.oneIn(8))
                                : Column.string("session").ascending());
            }
            spec.orders.add((feed.oneIn(3) ? Column.serial("sequence", random.nextInt(3, 9)) : Column.int64("sequence"))
                    .ascending());
            spec.resetFall = !spec.waits && spec.orders.get(0).column() instanceof Column.OfLong && feed.oneIn(4)
                    ? (Long) random.nextLong(1, 5)
                    : null;
        } else if (!spec.keys.isEmpty() && feed.oneIn(3)) {
            spec.orders.clear();
            spec.dropTies = true;
            spec.resetFall = null;
        } else if (feed.oneIn(3)) {
            spec.orders.subList(1, spec.orders.size()).clear();
            spec.orders.add(new Order(Column.serial("last", 3), random.nextBoolean()));
        }
    }

    private void chooseSmallOptions() {
        spec.expireOnKeyTime = spec.expiry != null && feed.oneIn(2);
        if (spec.timed && feed.oneIn(2)) {
            long silence = feed.option(1, 20);
            spec.silence = spec.expiry == null || silence < spec.expiry ? (Long) silence : null;
        }
        if (numbered) {
            spec.maxJump = feed.oneIn(2) ? null : (Long) random.nextLong(1, 10);
            spec.reportLosses = feed.oneIn(2);
            spec.firstSequence = (spec.waits || spec.reportLosses) && feed.oneIn(2) ? (Long) random.nextLong(3) : null;
        }
    }

    private void chooseWaiting() {
        spec.clockInRows = feed.oneIn(2);
        spec.gapWait = feed.oneIn(4) ? null : (Long) feed.option(1, 30);
        spec.stall = feed.oneIn(3);
        spec.awaitResume = feed.oneIn(5);
        if (feed.oneIn(2)) {
            spec.askAfter = feed.option(0, 5);
            spec.askEvery = feed.option(1, 8);
        }
    }

    private long fit(long number) {
        return number
                & (-1L >>> -spec.orders.get(spec.orders.size() - 1).column().serialBits());
    }

    /** Later names are too long to be kept inline. */
    private Object name(long session) {
        return spec.orders.get(0).column() instanceof Column.OfString
                ? "session".repeat((int) Math.min(session + 1, 6))
                : (Object) session;
    }
}
