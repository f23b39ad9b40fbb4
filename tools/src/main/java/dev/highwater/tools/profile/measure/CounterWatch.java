package dev.highwater.tools.profile.measure;

import dev.highwater.Column;
import dev.highwater.internal.encoding.DecimalEncoding;
import dev.highwater.internal.encoding.Encoding;
import dev.highwater.internal.encoding.Words;
import org.agrona.BitUtil;
import org.jspecify.annotations.Nullable;

/** Looks for restarts and wrap-arounds in a first order column of whole numbers. */
public final class CounterWatch {
    // A restart is a fall to half the top or less, from which the key climbs on for some rows. It is a wrap-around if
    // it is from just under 2^8, 2^16 or 2^32 to just over 0. Every other fall is disorder. The watch keeps its own top
    // for each key, so what it finds does not depend on the flags that would deal with it.

    private static final int ROWS_TO_CONFIRM = 5;

    /** Fewer will do where the event time shows that the lower values are the newer. */
    private static final int TIMED_ROWS_TO_CONFIRM = 3;

    private static final int MAX_WRAP_STEP = 1024;
    private static final long MAX_DECIMAL = 999_999_999_999_999_999L;

    private final Column column;
    private final boolean descends;
    private final boolean timeRises;
    private final Sightings restarts = new Sightings();
    private final Sightings wraps = new Sightings();
    private boolean isCounter = true;
    private long highest;
    private int wrapBits;
    private long disorder;
    private long strayFall;
    private long widestRise;

    CounterWatch(Subject subject) {
        column = subject.firstOrder().column();
        descends = subject.firstOrder().isDescending();
        timeRises = subject.isTimed() && !descends;
    }

    void see(Arrival row, @Nullable History key) {
        if (!isCounter || Encoding.isNull(row.order.array(), 0)) {
            return;
        }
        long value = counterOf(column, row.order, descends ? -1 : 0);
        isCounter = value >= 0;
        highest = Math.max(highest, value);
        if (isCounter && key != null) {
            follow(row, key, value);
        }
    }

    /** The first of some packed values, or negative for anything that a counter would not hold. */
    static long counterOf(Column column, Words order, long flip) {
        if (column instanceof Column.OfDecimal) {
            long value = DecimalEncoding.natural(order, flip);
            return value <= MAX_DECIMAL ? value : -1;
        }
        return column instanceof Column.OfLong ? order.first() ^ flip : -1;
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
        if (rank >= climb.top) {
            rise(row, climb, rank);
        } else if (low > high / 2 || (timeRises && row.time < climb.topTime)) {
            disorder = Math.max(disorder, high - low);
        } else {
            climb.step(rank, row);
            if (climb.run >= (timeRises ? TIMED_ROWS_TO_CONFIRM : ROWS_TO_CONFIRM)) {
                confirm(key, climb);
                climb.startAfresh(rank, row);
            }
        }
    }

    private void rise(Arrival row, Climb climb, long rank) {
        long aroundTheEnd = stepAroundTheEnd(rank - climb.top);
        if (aroundTheEnd > 0 && wraps.count > 0) {
            disorder = Math.max(disorder, aroundTheEnd); // A straggler from before the wrap.
        } else if (fellAroundTheEnd(climb) && ++climb.returns < ROWS_TO_CONFIRM) {
            climb.top = rank; // A straggler too, unless more follow.
        } else {
            strayFall = Math.max(strayFall, climb.fall());
            widestRise = Math.max(widestRise, rank - (climb.run > 0 ? climb.landing : climb.top));
            climb.startAfresh(rank, row);
        }
    }

    private void confirm(History key, Climb climb) {
        if (fellAroundTheEnd(climb)) {
            wrapBits = wraps.count == 0 ? bits() : wrapBits;
            wraps.add(climb.landingRow, key, climb.fall());
        } else {
            restarts.add(climb.landingRow, key, climb.fall());
        }
    }

    private boolean fellAroundTheEnd(Climb climb) {
        return climb.run > 0 && stepAroundTheEnd(climb.fall()) > 0;
    }

    /** The way past the end of the range between two values that are this far apart, or 0 unless it is short. */
    private long stepAroundTheEnd(long distance) {
        long range = 1L << bits();
        long step = range - distance;
        return bits() > 0 && step <= Math.min(range / 16, MAX_WRAP_STEP) ? step : 0;
    }

    /** The width of the narrowest serial type that holds every value so far, or 0. */
    public int bits() {
        int bits =
                Math.max(Byte.SIZE, BitUtil.findNextPositivePowerOfTwo(Long.SIZE - Long.numberOfLeadingZeros(highest)));
        return bits <= Integer.SIZE ? bits : 0;
    }

    public boolean isCounter() {
        return isCounter;
    }

    /** The furthest that a row fell behind its key's top, restarts and wrap-arounds aside. */
    public long disorder() {
        return isCounter ? Math.max(disorder, strayFall) : 0;
    }

    /** The same without the falls that began like a restart or a wrap-around. */
    public long disorderWithoutStrays() {
        return disorder;
    }

    /** The longest step up, whether from the top or back from a stray value. */
    public long widestRise() {
        return widestRise;
    }

    public Sightings restarts() {
        return restarts;
    }

    /** The falls from the end of what was then the range. */
    public Sightings wraps() {
        return wraps;
    }

    public boolean didWrap() {
        return wraps.count > 0 && wrapBits == bits();
    }
}
