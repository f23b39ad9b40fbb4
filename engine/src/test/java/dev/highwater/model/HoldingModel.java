package dev.highwater.model;

import static dev.highwater.model.ModelTime.BEGINNING;
import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.highwater.Order;
import dev.highwater.Verdict;
import dev.highwater.model.Step.Kind;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;

/** The rule with every option that holds rows or watches a key, on lists that are searched from end to end. */
public final class HoldingModel {
    public final Events events = new Events();

    public long holesFilled;
    public BigInteger numbersLost = ZERO;

    private final Map<List<Object>, Life> alive = new LinkedHashMap<>();

    /** Every row and heartbeat that is held, in order of arrival. */
    private final List<Item> line = new ArrayList<>();

    private final Spec spec;
    private ModelTime time;

    /** The one that steps 5 to 8 and the listener see. */
    private BigInteger watermark = BEGINNING;

    private BigInteger clock;

    private static final class Life {
        final List<Item> held = new ArrayList<>();

        List<Object> key;
        List<Object> maximum;
        List<Object> suspect;
        BigInteger seen;
        boolean silent;
        boolean awaiting;
    }

    /** When the hole before an item was opened or last asked for. */
    private record Asking(BigInteger since, long attempts) {}

    private final class Item {
        final Step step;
        final List<Object> key;
        final List<Object> order;
        final boolean heartbeat;

        /** The sequence, with a serial's laps counted. */
        BigInteger place;

        BigInteger since;

        /** Null unless there is a hole before it. */
        Asking asking;

        /** The place up to which a stalled key has reported its losses, if it has. */
        BigInteger told;

        boolean stalled;
        boolean overdue;
        boolean wasHeld;

        Item(Step step) {
            this.step = step;
            key = Ranking.canonical(spec.keys, step.key());
            order = Ranking.canonical(Ranking.columns(spec.orders), step.order());
            heartbeat = step.kind() == Kind.SENT_THROUGH;
        }

        BigInteger eventTime() {
            return spec.timed ? big(step.time()) : BEGINNING;
        }

        /** The highest number that can be missing before it. */
        BigInteger holeEnd() {
            return heartbeat ? place : place.subtract(ONE);
        }
    }

    public HoldingModel(Spec spec) {
        this.spec = spec;
        time = new ModelTime(spec);
    }

    public void apply(Step step) {
        Kind kind = step.kind();
        if (kind != Kind.FLUSH) {
            readClock(step);
        }
        switch (kind) {
            case ROW -> take(new Item(step));
            case ANNOUNCE -> time.announce(step.partition(), step.time());
            case DECLARE -> time.declare(step.partition());
            case MARK_IDLE -> time.markIdle(step.partition());
            case REMOVE -> time.remove(step.partition());
            default -> {}
        }
        catchUp();
        switch (kind) {
            case SENT_THROUGH -> sentThrough(new Item(step));
            case RESUME_AT -> resumeAt(new Item(step));
            case FORGET -> forget(Ranking.canonical(spec.keys, step.key()));
            case FORGET_ALL -> forgetAll(false);
            case RESET -> reset();
            case RELEASE_HELD -> releaseAll(true);
            case END_OF_INPUT -> {
                releaseAll(true);
                time.raise(ModelTime.END);
                catchUp();
            }
            case FLUSH, SNAPSHOT -> events.flushed();
            default -> {}
        }
    }

    /** Goes on as a filter does that starts from a snapshot: unless the clock is in rows, every wait starts again. */
    public void restart() {
        time = time.resumedUnder(spec);
        holesFilled = 0;
        numbersLost = ZERO;
        if (!spec.clockInRows) {
            clock = null;
            for (Item item : line) {
                item.since = null;
                item.asking = item.asking == null ? null : new Asking(null, item.asking.attempts);
            }
        }
    }

    public void close() {
        releaseAll(true);
        events.flushed();
    }

    public boolean holds(Step step) {
        return line.stream().anyMatch(item -> item.step.id() == step.id());
    }

    public long rowsHeld() {
        return line.stream().filter(item -> !item.heartbeat).count();
    }

    public int keys() {
        return alive.size();
    }

    public long watermark() {
        return watermark.longValueExact();
    }

    public long clock() {
        return time.clock.longValueExact();
    }

    // Steps 1 to 4

    private void readClock(Step step) {
        boolean carried =
                List.of(Kind.ROW, Kind.TICK, Kind.SENT_THROUGH, Kind.RESUME_AT).contains(step.kind());
        if (carried || !spec.clockInRows) {
            clock = clock == null ? big(step.clock()) : clock.max(big(step.clock()));
            if (spec.usesClock()) {
                time.read(step.clock());
            }
        }
        if (spec.waits && clock != null) {
            for (Item item : line) {
                item.since = Objects.requireNonNullElse(item.since, clock);
                if (item.asking != null && item.asking.since == null) {
                    item.asking = new Asking(clock, item.asking.attempts);
                }
            }
            for (Item item : List.copyOf(line)) {
                if (line.contains(item) && !item.overdue && isOver(item.since, spec.gapWait, clock)) {
                    item.overdue = true;
                    giveUp(item);
                }
            }
            line.stream().filter(item -> item.asking != null).forEach(this::ask);
        }
    }

    private void take(Item row) {
        if (spec.maxAhead != null && row.eventTime().compareTo(time.clock.add(big(spec.maxAhead))) > 0) {
            catchUp();
            deliver(row, Verdict.FUTURE, null);
            return;
        }
        if (spec.timed) {
            time.report(row.step.partition(), row.eventTime());
        }
        if (spec.dropLate && row.eventTime().compareTo(time.watermark) < 0) {
            catchUp();
            deliver(row, Verdict.LATE, null);
        } else if (spec.sort) {
            line.add(row);
            row.wasHeld = row.eventTime().compareTo(time.watermark) > 0;
            for (releaseSorted(); isOverLimit(); releaseSorted()) {
                time.raise(sorted(item -> true).get(0).eventTime());
            }
        } else {
            catchUp();
            judge(row);
        }
    }

    private void catchUp() {
        if (spec.sort) {
            releaseSorted();
        }
        climbTo(time.watermark);
    }

    private void climbTo(BigInteger reached) {
        if (reached.compareTo(watermark) > 0) {
            watermark = reached;
            events.add(new Events.Watermark(watermark()));
        }
        for (Life life : List.copyOf(alive.values())) {
            age(life);
        }
    }

    private void age(Life life) {
        if (!life.silent && isOver(life.seen, spec.silence, watermark)) {
            life.silent = true;
            long since = life.seen.add(big(spec.silence)).longValueExact();
            events.addTrailing(life.key, new Events.Silent(shown(life), since));
        }
        if (life.held.isEmpty() && isOver(life.seen, spec.expiry, watermark)) {
            end(life, false);
        }
    }

    // Sorting

    private void releaseSorted() {
        for (Item row : sorted(item -> item.eventTime().compareTo(time.watermark) <= 0)) {
            line.remove(row);
            climbTo(row.eventTime());
            judge(row);
        }
    }

    private List<Item> sorted(Predicate<Item> wanted) {
        return line.stream()
                .filter(wanted)
                .sorted(Comparator.comparing(Item::eventTime))
                .toList();
    }

    private void releaseEarly(Predicate<Item> wanted) {
        for (Item row : sorted(wanted)) {
            line.remove(row);
            judge(row);
        }
    }

    // Steps 5 to 8

    private void judge(Item row) {
        Life life = lifeOf(row);
        if (life == null) {
            deliver(row, Verdict.FULL, null);
            return;
        }
        int rank = rank(row.order, life.maximum);
        boolean restart = rank < 0 && fellFar(row.order, life.maximum);
        if (!restart && (rank < 0 || (rank == 0 && (spec.dropTies || spec.waits)))) {
            drop(life, row, rank < 0 ? Verdict.OUT_OF_ORDER : Verdict.DUPLICATE);
        } else if (!restart && isStray(life, row)) {
            life.suspect = row.order;
            deliver(row, Verdict.FUTURE, shown(life));
        } else if (spec.waits) {
            join(life, row);
        } else {
            renew(life, row, true);
            pass(life, row);
        }
    }

    private boolean findsNoLife(Item item) {
        Life life = alive.get(item.key);
        return life == null
                || (spec.expireOnKeyTime && life.held.isEmpty() && isOver(life.seen, spec.expiry, now(item)));
    }

    private Life lifeOf(Item item) {
        if (findsNoLife(item)) {
            end(alive.get(item.key), false);
        }
        if (!alive.containsKey(item.key) && (spec.maxKeys == null || alive.size() < spec.maxKeys)) {
            var life = new Life();
            life.key = item.key;
            life.seen = now(item);
            life.awaiting = spec.awaitResume;
            alive.put(item.key, life);
        }
        return alive.get(item.key);
    }

    private boolean isStray(Life life, Item item) {
        List<Item> held = inSession(life, item);
        List<Object> highest = held.isEmpty() ? life.maximum : held.get(held.size() - 1).order;
        if (spec.maxJump == null || ahead(highest, item.order).compareTo(big(spec.maxJump)) <= 0) {
            return false;
        }
        BigInteger pastSuspect = ahead(life.suspect, item.order);
        return pastSuspect.signum() == 0 || pastSuspect.compareTo(big(spec.maxJump)) > 0;
    }

    private void drop(Life life, Item row, Verdict verdict) {
        renew(life, row, false);
        deliver(row, verdict, shown(life));
    }

    private void renew(Life life, Item item, boolean taken) {
        if (taken || !spec.renewOnPassOnly) {
            life.seen = life.seen.max(now(item));
            if (life.silent) {
                life.silent = false;
                events.add(life.key, new Events.SilenceEnded(item.step.time()));
            }
        }
    }

    private void pass(Life life, Item item) {
        BigInteger missing = spec.waits || spec.reportLosses ? missingAfterMaximum(life, item) : ZERO;
        lose(item, missing);
        if (!item.heartbeat) {
            deliver(item, Verdict.PASS, life.maximum);
        }
        if (!item.heartbeat || missing.signum() > 0) {
            life.maximum = item.order;
            life.suspect = null;
        }
    }

    private void deliver(Item row, Verdict verdict, List<Object> maximum) {
        events.add(row.key, new Events.Judged(row.step.id(), verdict, row.wasHeld, watermark(), maximum));
    }

    private void end(Life life, boolean forgotten) {
        if (life != null) {
            alive.remove(life.key);
            events.addTrailing(life.key, new Events.Ended(shown(life), forgotten));
        }
    }

    // Waiting for gaps

    private void join(Life life, Item row) {
        if (sequence(row.order) == null) {
            if (life.awaiting || !life.held.isEmpty()) {
                drop(life, row, Verdict.OUT_OF_ORDER);
            } else {
                renew(life, row, true);
                pass(life, row);
            }
            return;
        }
        place(life, row);
        if (inSession(life, row).stream().anyMatch(held -> !held.heartbeat && held.place.equals(row.place))) {
            drop(life, row, Verdict.DUPLICATE);
            return;
        }
        renew(life, row, true);
        hold(life, row);
        releaseFollowers(life);
        review(life);
        row.wasHeld = true;
        trim();
    }

    private void place(Life life, Item item) {
        List<Item> held = inSession(life, item);
        item.place = big(sequence(item.order));
        int bits = lastOrder().column().serialBits();
        if (bits > 0 && !held.isEmpty()) {
            BigInteger top = held.get(held.size() - 1).place;
            BigInteger half = ONE.shiftLeft(bits - 1);
            item.place = top.add(item.place.subtract(top).add(half).mod(half.shiftLeft(1)))
                    .subtract(half);
        }
    }

    private void hold(Life life, Item item) {
        int index = life.held.size();
        while (index > 0 && ranksBelow(item, life.held.get(index - 1))) {
            index--;
        }
        Item next = index < life.held.size() && sameSession(life.held.get(index).order, item.order)
                ? life.held.get(index)
                : null;
        if (next != null && missingBefore(life, next).equals(ONE) && item.place.equals(next.holeEnd())) {
            holesFilled++;
        }
        item.since = clock;
        if (next != null) {
            item.asking = next.asking;
            item.told = next.told;
            item.stalled = next.stalled;
        }
        life.held.add(index, item);
        life.suspect = null;
        line.add(item);
    }

    private boolean ranksBelow(Item item, Item held) {
        return sameSession(item.order, held.order)
                ? item.place.compareTo(held.place) <= 0
                : rank(item.order, held.order) < 0;
    }

    private void releaseFollowers(Life life) {
        while (!life.awaiting
                && !life.held.isEmpty()
                && (rank(life.held.get(0).order, life.maximum) <= 0
                        || missingAfterMaximum(life, life.held.get(0)).signum() == 0)) {
            releaseLowest(life);
        }
    }

    private void releaseLowest(Life life) {
        Item item = life.held.get(0);
        remove(life, item);
        int rank = rank(item.order, life.maximum);
        if (rank > 0) {
            pass(life, item);
        } else if (!item.heartbeat) {
            deliver(item, rank < 0 ? Verdict.OUT_OF_ORDER : Verdict.DUPLICATE, life.maximum);
        }
    }

    private void remove(Life life, Item item) {
        life.held.remove(item);
        line.remove(item);
        life.suspect = null;
    }

    /** A hole is timed from when it is first seen, and its parts go on with its timer. */
    private void review(Life life) {
        for (Item item : life.held) {
            if (life.awaiting || missingBefore(life, item).signum() == 0) {
                item.asking = null;
            } else if (item.asking == null) {
                item.asking = new Asking(clock, 0);
            }
        }
    }

    private void giveUp(Item due) {
        Life life = alive.get(due.key);
        if (life.awaiting) {
            return;
        }
        if (spec.stall) {
            int end = life.held.indexOf(due) + 1;
            int start = end;
            while (start > 0 && !life.held.get(start - 1).stalled) {
                start--;
            }
            for (Item item : life.held.subList(start, end)) {
                BigInteger missing = missingBefore(life, item);
                lose(
                        item,
                        item.told == null ? missing : missing.min(item.holeEnd().subtract(item.told)));
                item.told = item.told == null ? item.place : item.told.max(item.place);
                item.stalled = true;
            }
            return;
        }
        while (life.held.contains(due)) {
            releaseLowest(life);
        }
        releaseFollowers(life);
        review(life);
        age(life);
    }

    private void trim() {
        while (isOverLimit()) {
            Item oldest = line.get(0);
            giveUp(oldest);
            if (line.contains(oldest)) {
                evict(alive.get(oldest.key), oldest);
            }
        }
    }

    /** The row's number is missing again: it widens the hole before it, or else it is a new one. No later session may overtake it. */
    private void evict(Life life, Item item) {
        List<Item> held = inSession(life, item);
        int index = held.indexOf(item);
        if (index + 1 < held.size()) {
            Item next = held.get(index + 1);
            next.asking = next.asking == null ? item.asking : next.asking;
            next.told = next.told == null ? item.told : next.told;
        } else if (life.held.indexOf(item) + 1 < life.held.size()) {
            life.awaiting = true;
        }
        remove(life, item);
        if (!item.heartbeat) {
            deliver(item, Verdict.FULL, null);
        }
        releaseFollowers(life);
        review(life);
        age(life);
    }

    private boolean isOverLimit() {
        return spec.maxHeldRows != null
                && (line.size() > spec.maxHeldRows
                        || line.stream().mapToLong(this::bytesOf).sum() > spec.maxHeldBytes);
    }

    /** Right for columns that are small whole numbers. */
    private long bytesOf(Item item) {
        long payloadWords = item.heartbeat ? 0 : (item.step.payload().length + 7L) / 8;
        long columns = Math.max(1L, spec.keys.size()) + Math.max(1, spec.orders.size());
        return 160 + 8 * columns + (payloadWords + 2) / 3 * 32;
    }

    private void ask(Item item) {
        Life life = alive.get(item.key);
        Asking asking = item.asking;
        if (isOver(asking.since, asking.attempts > 0 ? spec.askEvery : spec.askAfter, clock)) {
            item.asking = new Asking(clock, asking.attempts + 1);
            Events.Loss hole = hole(item, missingBefore(life, item));
            events.add(new Events.Ask(item.key, hole.session(), hole.first(), hole.last(), item.asking.attempts));
        }
    }

    private void lose(Item after, BigInteger missing) {
        if (missing.signum() > 0) {
            numbersLost = numbersLost.add(missing).min(ModelTime.END);
            events.add(hole(after, missing));
        }
    }

    private Events.Loss hole(Item after, BigInteger missing) {
        BigInteger last = big(sequence(after.order)).subtract(after.heartbeat ? ZERO : ONE);
        return new Events.Loss(
                after.key, session(after.order), wrap(last.subtract(missing).add(ONE)), wrap(last));
    }

    private BigInteger missingBefore(Life life, Item item) {
        List<Item> held = inSession(life, item);
        int index = held.indexOf(item);
        return index > 0 ? item.holeEnd().subtract(held.get(index - 1).place) : missingAfterMaximum(life, item);
    }

    private BigInteger missingAfterMaximum(Life life, Item item) {
        BigInteger itself = item.heartbeat ? ONE : ZERO;
        if (sequence(item.order) == null) {
            return ZERO;
        }
        if (continues(life.maximum, item.order)) {
            return ahead(life.maximum, item.order).subtract(ONE).add(itself).max(ZERO);
        }
        return spec.firstSequence == null
                ? ZERO
                : big(sequence(item.order))
                        .subtract(big(spec.firstSequence))
                        .add(itself)
                        .max(ZERO);
    }

    // Commands

    private void sentThrough(Item beat) {
        boolean opensHole =
                spec.awaitResume || missingAfterMaximum(new Life(), beat).signum() > 0;
        Life life = opensHole || !findsNoLife(beat) ? lifeOf(beat) : null;
        if (life == null) {
            return;
        }
        boolean higher = rank(beat.order, life.maximum) > 0;
        if (higher && isStray(life, beat)) {
            life.suspect = beat.order;
            return;
        }
        place(life, beat);
        List<Item> held = inSession(life, beat);
        boolean news = held.isEmpty()
                ? life.awaiting || missingAfterMaximum(life, beat).signum() > 0
                : beat.place.compareTo(held.get(held.size() - 1).place) > 0;
        renew(life, beat, higher && news);
        if (higher && news) {
            hold(life, beat);
            review(life);
            trim();
        }
    }

    private void resumeAt(Item point) {
        Life life = lifeOf(point);
        if (life == null) {
            return;
        }
        renew(life, point, true);
        if (rank(point.order, life.maximum) > 0) {
            life.maximum = point.order;
            life.suspect = null;
            events.add(life.key, new Events.ResumedAt(point.order));
        }
        boolean awaited = life.awaiting;
        life.awaiting = false;
        releaseFollowers(life);
        if (awaited) {
            line.removeAll(life.held);
            line.addAll(life.held);
            for (Item item : life.held) {
                item.since = clock;
                item.overdue = false;
            }
        }
        review(life);
    }

    private void forget(List<Object> key) {
        if (spec.sort) {
            releaseEarly(item -> item.key.equals(key));
        } else if (alive.containsKey(key) && !alive.get(key).held.isEmpty()) {
            empty(alive.get(key));
        }
        end(alive.get(key), true);
    }

    private void forgetAll(boolean withWatermark) {
        releaseAll(withWatermark);
        List.copyOf(alive.values()).forEach(life -> end(life, true));
    }

    private void reset() {
        forgetAll(true);
        time.reset();
        watermark = BEGINNING;
        clock = null;
    }

    private void releaseAll(boolean withWatermark) {
        if (spec.sort && withWatermark) {
            line.forEach(row -> time.raise(row.eventTime()));
            catchUp();
        } else if (spec.sort) {
            releaseEarly(item -> true);
        }
        while (!line.isEmpty()) {
            Life life = alive.get(line.get(0).key);
            if (spec.stall || life.awaiting) {
                empty(life);
            } else {
                giveUp(line.get(0));
            }
        }
    }

    private void empty(Life life) {
        life.held.forEach(item -> item.stalled = false);
        giveUp(life.held.get(life.held.size() - 1));
        if (!life.held.isEmpty()) {
            for (Item item : List.copyOf(life.held)) {
                remove(life, item);
                if (!item.heartbeat) {
                    events.add(life.key, new Events.Undelivered(item.step.id()));
                }
            }
            age(life);
        }
    }

    // Values

    /** Anything ranks above no maximum. */
    private int rank(List<Object> order, List<Object> maximum) {
        int rank = maximum == null ? 1 : 0;
        for (int i = 0; rank == 0 && i < order.size(); i++) {
            rank = Ranking.compare(spec.orders.get(i), order.get(i), maximum.get(i));
        }
        return rank;
    }

    private boolean fellFar(List<Object> order, List<Object> maximum) {
        Long from = Ranking.asLong(order.get(0));
        Long to = Ranking.asLong(maximum.get(0));
        return spec.resetFall != null
                && from != null
                && to != null
                && Ranking.distance(spec.orders.get(0), from, to).compareTo(big(spec.resetFall)) >= 0;
    }

    /** By how much one sequence is ahead of another in the same session, or zero. */
    private BigInteger ahead(List<Object> from, List<Object> to) {
        return continues(from, to) && Ranking.compare(lastOrder(), sequence(to), sequence(from)) > 0
                ? Ranking.distance(lastOrder(), sequence(from), sequence(to))
                : ZERO;
    }

    private boolean continues(List<Object> from, List<Object> to) {
        return from != null && sameSession(from, to) && sequence(from) != null && sequence(to) != null;
    }

    private List<Item> inSession(Life life, Item item) {
        return life.held.stream()
                .filter(held -> sameSession(held.order, item.order))
                .toList();
    }

    private List<Object> shown(Life life) {
        return life.maximum == null ? Collections.nCopies(spec.orders.size(), null) : life.maximum;
    }

    private BigInteger now(Item item) {
        return item.eventTime().max(watermark);
    }

    private long wrap(BigInteger sequence) {
        int bits = lastOrder().column().serialBits();
        return (bits == 0 ? sequence : sequence.mod(ONE.shiftLeft(bits))).longValueExact();
    }

    private Order lastOrder() {
        return spec.orders.get(spec.orders.size() - 1);
    }

    private static boolean sameSession(List<Object> order, List<Object> other) {
        return session(order).equals(session(other));
    }

    private static List<Object> session(List<Object> order) {
        return order.subList(0, order.size() - 1);
    }

    private static Long sequence(List<Object> order) {
        return (Long) order.get(order.size() - 1);
    }

    private static boolean isOver(BigInteger since, Long span, BigInteger now) {
        return span != null && now.subtract(since).compareTo(big(span)) >= 0;
    }

    private static BigInteger big(long value) {
        return BigInteger.valueOf(value);
    }
}
