package dev.highwater.tools.profile;

import dev.highwater.Column;
import dev.highwater.tools.io.Text;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.agrona.BitUtil;
import org.jspecify.annotations.Nullable;

/** Looks for restarts and wrap-arounds in a first order column of whole numbers. */
final class CounterWatch {
    // A restart is a fall to half the top or less, from which the key climbs on for some rows. A wrap-around is a
    // step from just under 2^8, 2^16 or 2^32 to just over 0. Every other fall is disorder. The watch keeps its own top
    // for each key, so what it finds does not depend on the flags that would deal with it.

    private static final int ROWS_TO_CONFIRM = 5;

    /** Fewer will do where the event time shows that the lower values are the newer. */
    private static final int TIMED_ROWS_TO_CONFIRM = 3;

    private static final int MAX_WRAP_STEP = 1024;
    private static final int MAX_LONG_DIGITS = 18;

    private final Subject subject;
    private final Column column;
    private final boolean descends;
    private final boolean timeRises;
    private final Sightings restarts = new Sightings();
    private final Sightings wraps = new Sightings();
    private boolean isCounter = true;
    private long highest;
    private int wrapBits;
    private long disorder;

    CounterWatch(Subject subject) {
        this.subject = subject;
        column = subject.firstOrder().column();
        descends = subject.firstOrder().isDescending();
        timeRises = subject.isTimed() && !descends;
    }

    void see(Arrival row, @Nullable History key) {
        Object given = row.order[0];
        if (given == null || !isCounter) {
            return;
        }
        long value = counterOf(given);
        isCounter = value >= 0;
        highest = Math.max(highest, value);
        if (isCounter && key != null) {
            follow(row, key, value);
        }
    }

    /** Negative for anything that a counter would not hold. */
    private static long counterOf(Object value) {
        if (value instanceof BigDecimal number) {
            return number.scale() <= 0 && number.precision() - (long) number.scale() <= MAX_LONG_DIGITS
                    ? number.longValue()
                    : -1;
        }
        return value instanceof Long number ? number : -1;
    }

    private void follow(Arrival row, History key, long value) {
        Climb climb = key.counter;
        long rank = descends ? -value : value;
        if (climb.top == Long.MIN_VALUE) {
            climb.startAfresh(rank, row);
            return;
        }
        long low = Math.min(value, Math.abs(climb.top));
        long high = Math.max(value, Math.abs(climb.top));
        long aroundTheEnd = stepAroundTheEnd(low, high);
        if (rank >= climb.top && aroundTheEnd > 0 && wraps.count > 0) {
            disorder = Math.max(disorder, aroundTheEnd); // A straggler from before the wrap.
        } else if (rank >= climb.top) {
            disorder = Math.max(disorder, climb.fall());
            climb.startAfresh(rank, row);
        } else if (aroundTheEnd > 0) {
            wrapBits = wraps.count == 0 ? bits() : wrapBits;
            wraps.add(row.number, key, high - low);
            climb.startAfresh(rank, row);
        } else if (low > high / 2 || (timeRises && row.time < climb.topTime)) {
            disorder = Math.max(disorder, high - low);
        } else {
            climb.step(rank, row);
            if (climb.run >= (timeRises ? TIMED_ROWS_TO_CONFIRM : ROWS_TO_CONFIRM)) {
                restarts.add(climb.landingRow, key, climb.fall());
                climb.startAfresh(rank, row);
            }
        }
    }

    /** The distance from the higher value past the end of the range to the lower, or 0 unless that is short. */
    private long stepAroundTheEnd(long low, long high) {
        long range = 1L << bits();
        long step = low + range - high;
        return bits() > 0 && step <= Math.min(range / 16, MAX_WRAP_STEP) ? step : 0;
    }

    /** The width of the narrowest serial type that holds every value so far, or 0. */
    private int bits() {
        int bits =
                Math.max(Byte.SIZE, BitUtil.findNextPositivePowerOfTwo(Long.SIZE - Long.numberOfLeadingZeros(highest)));
        return bits <= Integer.SIZE ? bits : 0;
    }

    /** The furthest that a row fell behind its key's top, restarts and wrap-arounds aside. */
    long disorder() {
        return isCounter ? disorder : 0;
    }

    List<Sign> signs(Figures figures) {
        List<Sign> signs = new ArrayList<>();
        boolean didWrap = wraps.count > 0 && wrapBits == bits();
        if (isCounter && didWrap) {
            signs.add(wrapSign(figures));
        } else if (isCounter && wraps.count > 0) {
            // Higher values came later, so those falls were not at the end of the range.
            signs.add(restartSign(figures, wraps, false));
        }
        if (isCounter && restarts.count > 0) {
            signs.add(restartSign(figures, restarts, didWrap || column.serialBits() > 0));
        }
        return signs;
    }

    private Sign wrapSign(Figures figures) {
        String type = column.name() + "=serial" + wrapBits;
        String evidence = Figures.quoted(column.name()) + " wraps at " + Text.count(1L << wrapBits) + ": "
                + figures.ofKeys(wraps.count, "time") + ", " + wraps.first(subject) + ".";
        String remedy = "--type " + Shell.quote(type) + " follows it around.";
        return new Sign(
                "Wrap-arounds", evidence, remedy, column.serialBits() > 0 ? List.of() : Flags.spell("--type", type));
    }

    private Sign restartSign(Figures figures, Sightings falls, boolean isSerial) {
        String evidence = Figures.quoted(column.name()) + " starts again " + figures.ofKeys(falls.count, "time") + ", "
                + falls.first(subject) + ". The smallest such fall is " + Text.count(falls.least)
                + "; the worst disorder is " + Text.count(disorder) + ".";
        long least = Math.min(restarts.least, isSerial ? 1L << (bits() - 1) : wraps.least);
        if (least <= disorder) {
            return new Sign(
                    "Restarts",
                    evidence,
                    "No --reset-fall tells the two apart. Put a boot count or the time first in --order.");
        }
        String fall = Long.toString(roundBetween(disorder, least));
        return new Sign(
                "Restarts",
                evidence,
                "--reset-fall " + fall + " lets a restarted counter pass.",
                List.of("--reset-fall", fall));
    }

    /** A number above the first and at most the second, with as much room to either as can be, and round if it can. */
    private static long roundBetween(long low, long high) {
        long middle = Math.max(low + 1, Math.min(high, (long) Math.sqrt((double) (low + 1) * (double) high)));
        long power = 1;
        while (power <= middle / 10) {
            power *= 10;
        }
        long round = middle - middle % power;
        return round > low ? round : middle;
    }
}
