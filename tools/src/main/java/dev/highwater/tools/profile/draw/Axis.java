package dev.highwater.tools.profile.draw;

import dev.highwater.tools.io.Text;
import dev.highwater.tools.profile.measure.Spans;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A scale and its labelled ticks.
 *
 * @param isLog whether equal ratios take equal room
 */
record Axis(double low, double high, boolean isLog, List<Tick> ticks) {
    record Tick(double value, String label) {}

    private static final int MAX_TICKS = 6;
    private static final int MAX_DECADES = 7;
    private static final long MILLION = 1_000_000;
    private static final double YEAR = 365.2425 * Spans.DAY;

    /** Where a value lies, from 0 to 1. One that is off the scale lies at its end. */
    double share(double value) {
        double within = Math.max(low, Math.min(high, value));
        return isLog ? Math.log(within / low) / Math.log(high / low) : (within - low) / (high - low);
    }

    /** Whole numbers from 0. */
    static Axis counts(double most) {
        double high = Math.max(1, most);
        long step = step(high);
        List<Tick> ticks = new ArrayList<>();
        for (long value = 0; (double) value <= high; value += step) {
            ticks.add(new Tick(
                    (double) value,
                    step < MILLION || value == 0 ? Text.count(value) : Text.count(value / MILLION) + " M"));
        }
        return new Axis(0, high, false, ticks);
    }

    private static long step(double range) {
        for (long power = 1; ; power *= 10) {
            for (long step : new long[] {power, 2 * power, 5 * power}) {
                if (range / (double) step <= MAX_TICKS) {
                    return step;
                }
            }
        }
    }

    /** Nanoseconds from 0. */
    static Axis spans(double most) {
        double high = Math.max(1e6, most);
        double step = timeStep(high);
        List<Tick> ticks = new ArrayList<>();
        for (int i = 0; i * step <= high; i++) {
            ticks.add(new Tick(i * step, Spans.words(i * (long) step)));
        }
        return new Axis(0, high, false, ticks);
    }

    /** Nanoseconds since 1970, labelled in UTC with as much as tells the ticks apart. */
    static Axis instants(double earliest, double latest) {
        double margin = Math.max(Math.max(1e6, 1024 * Math.ulp(latest)), (latest - earliest) / 30);
        double step = timeStep(latest - earliest + 2 * margin);
        String pattern = step >= (double) Spans.DAY
                ? "uuuu-MM-dd"
                : step > (double) (60 * Spans.MINUTE) ? "MM-dd HH:mm" : step >= 1e9 ? "HH:mm:ss" : "HH:mm:ss.SSS";
        DateTimeFormatter format =
                DateTimeFormatter.ofPattern(pattern, Locale.ROOT).withZone(ZoneOffset.UTC);
        List<Tick> ticks = new ArrayList<>();
        for (long i = (long) Math.ceil((earliest - margin) / step); (double) i * step <= latest + margin; i++) {
            double value = (double) i * step;
            ticks.add(new Tick(value, format.format(Instant.ofEpochMilli(Math.round(value / 1e6)))));
        }
        return new Axis(earliest - margin, latest + margin, false, ticks);
    }

    private static double timeStep(double range) {
        long round = Spans.roundUp((long) Math.max(1e6, range / MAX_TICKS));
        return round == Spans.TOO_LONG ? (double) (365 * Spans.DAY) * (double) step(range / YEAR) : (double) round;
    }

    /** Nanoseconds, with room on either side of the given range. */
    static Axis logSpans(long least, long most) {
        Axis bare = new Axis((double) least / 2, (double) most * 2, true, List.of());
        List<Tick> ticks = new ArrayList<>();
        double last = -1;
        for (long round : Spans.ROUND) {
            double at = bare.share((double) round);
            boolean isPlain = Spans.flag(round).matches("10*\\D+") || round > Spans.DAY || most / least < 200;
            if (at > 0 && at < 1 && at - last > 0.11 && isPlain) {
                ticks.add(new Tick((double) round, Spans.words(round)));
                last = at;
            }
        }
        return new Axis(bare.low, bare.high, true, ticks);
    }

    /** Percentages, from 100 down to less than one in the given number, or to one in ten million. */
    static Axis logPercents(long count) {
        List<Tick> ticks = new ArrayList<>();
        int decades = Math.min(MAX_DECADES, Long.toString(count).length());
        for (int i = 0; i <= decades; i++) {
            BigDecimal percent = BigDecimal.ONE.scaleByPowerOfTen(2 - i);
            ticks.add(new Tick(percent.doubleValue(), percent.toPlainString() + "%"));
        }
        return new Axis(Math.pow(10, 2 - decades), 100, true, ticks);
    }
}
