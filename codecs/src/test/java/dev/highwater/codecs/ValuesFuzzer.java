package dev.highwater.codecs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.highwater.codecs.internal.bytes.Limits;
import dev.highwater.codecs.internal.bytes.Slice;
import dev.highwater.codecs.internal.parse.Cycle;
import dev.highwater.codecs.internal.parse.DateShapes;
import dev.highwater.codecs.internal.parse.DecimalMarks;
import dev.highwater.codecs.internal.parse.EpochParser;
import dev.highwater.codecs.internal.parse.NumberParser;
import dev.highwater.codecs.internal.parse.NumberShapes;
import dev.highwater.codecs.internal.parse.PatternParser;
import dev.highwater.codecs.internal.parse.Rollover;
import dev.highwater.codecs.internal.parse.TextTimeParser;
import dev.highwater.codecs.internal.parse.TextTimeParser.DateOrder;
import dev.highwater.codecs.internal.parse.TimeParser;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Each line is read as a number, a time and a ranked value, and must agree with the JDK or a naive model. */
public final class ValuesFuzzer {
    private static final ZoneId ZONE = ZoneId.of("Europe/Paris");
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?0*\\d{1,4})?");
    private static final Pattern ISO =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d(:[0-5]\\d(\\.\\d+)?)?(Z|[-+]\\d\\d:\\d\\d)?");
    private static final Pattern TIME_OF_DAY = Pattern.compile("([01]\\d|2[0-3]):[0-5]\\d(:[0-5]\\d(\\.\\d{1,9})?)?");
    private static final Pattern NAMED = Pattern.compile("(20\\d\\d-\\d\\d-\\d\\d) ([01]\\d:\\d\\d) (CES?T)");
    private static final TimeParser BY_NAME = new PatternParser("yyyy-MM-dd HH:mm z", ZONE);
    private static final TimeParser YEARLESS = new PatternParser("MMM ppd HH:mm:ss[ z]", ZONE);

    private ValuesFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        DateOrder order = List.of(DateOrder.values()).get(data.length % DateOrder.values().length);
        TimeParser used = new TextTimeParser(order, ZONE);
        String previous = "";
        for (String value : new String(data, ISO_8859_1).split("\n", -1)) {
            if (value.length() <= Limits.MAX_NUMBER_LENGTH / 2) {
                checkNumber(value);
                checkTime(value, used, order);
                checkShape(value);
                checkPatterns(value);
                RankingModel.check(previous, value);
                previous = value;
            }
        }
    }

    private static void checkNumber(String value) {
        Slice cell = Inputs.cell(value);
        String pointed = value.replace(',', '.');
        NumberParser number = new NumberParser(new DecimalMarks(true, false, true));
        boolean isNumber = number.parse(cell) == null;
        Fuzzing.check(isNumber == NUMBER.matcher(pointed).matches(), "what is a number");
        if (!isNumber) {
            return;
        }
        BigDecimal exact = new BigDecimal(pointed);
        Fuzzing.check(number.big().compareTo(exact) == 0, "the exact value");
        double nearest = Double.parseDouble(pointed);
        Fuzzing.check(
                number.parseFloating(cell, false) == null ? number.floating() == nearest : Double.isInfinite(nearest),
                "the nearest double");
        boolean isWhole = exact.stripTrailingZeros().scale() <= 0 && fitsLong(exact);
        Fuzzing.check(isWhole == (number.parseWhole(cell) == null), "what is whole");
        Fuzzing.check(!isWhole || number.unscaled() == exact.longValueExact(), "the whole value");

        TimeParser epoch = new EpochParser(number, TimeUnit.MILLISECONDS, false);
        BigDecimal nanos = exact.movePointRight(6).setScale(0, RoundingMode.HALF_EVEN);
        if (epoch.parse(cell) == null) {
            BigDecimal read = BigDecimal.valueOf(epoch.epochSecond, -9).add(BigDecimal.valueOf(epoch.nano));
            Fuzzing.check(read.compareTo(nanos) == 0 && epoch.nano >= 0, "the epoch time");
        } else {
            Fuzzing.check(!isWhole && !fitsLong(nanos), "an epoch time is refused");
        }
    }

    private static boolean fitsLong(BigDecimal value) {
        return value.toBigInteger().bitLength() < Long.SIZE;
    }

    private static void checkTime(String value, TimeParser used, DateOrder order) {
        Instant read = instant(new TextTimeParser(order, ZONE), value);
        Fuzzing.check(String.valueOf(read).equals(String.valueOf(instant(used, value))), "earlier values matter");
        if (order != DateOrder.NO_DATE && ISO.matcher(value).matches()) {
            Fuzzing.check(String.valueOf(read).equals(String.valueOf(byTheJdk(value))), "the instant");
        }
        if (order == DateOrder.NO_DATE && TIME_OF_DAY.matcher(value).matches()) {
            Fuzzing.check(
                    Instant.EPOCH
                            .plusNanos(LocalTime.parse(value).toNanoOfDay())
                            .equals(read),
                    "the time of day");
        }
    }

    private static void checkPatterns(String value) {
        Instant read = instant(BY_NAME, value);
        Matcher named = NAMED.matcher(value);
        if (named.matches()) {
            Instant plain = instant(new TextTimeParser(DateOrder.UNKNOWN, ZONE), value);
            Instant meant = byTheJdk(
                    named.group(1) + "T" + named.group(2) + (named.group(3).equals("CET") ? "+01:00" : "+02:00"));
            boolean wasInUse = meant != null
                    && value.contains(LocalTime.ofInstant(meant, ZONE).toString());
            Fuzzing.check(
                    Objects.equals(read, wasInUse ? meant : null) && Objects.equals(read, plain), "the named zone");
        }
        Instant yearless = instant(YEARLESS, value);
        if (yearless != null) {
            Instant rolled = instant(new Rollover(Cycle.YEAR, true, 0).around(YEARLESS), value);
            Fuzzing.check(!Cycle.YEAR.isOverHalf(rolled.getEpochSecond()), "the nearest year");
            Fuzzing.check(Duration.between(rolled, yearless).toSeconds() % (366 * 86_400) == 0, "whole years");
        }
    }

    private static Instant instant(TimeParser parser, String value) {
        return parser.parse(Inputs.cell(value)) == null ? Instant.ofEpochSecond(parser.epochSecond, parser.nano) : null;
    }

    private static Instant byTheJdk(String value) {
        try {
            if (value.matches(".*T.*[-+Z].*")) {
                return OffsetDateTime.parse(value).toInstant();
            }
            LocalDateTime local = LocalDateTime.parse(value);
            List<ZoneOffset> offsets = ZONE.getRules().getValidOffsets(local);
            return offsets.size() == 1 ? local.toInstant(offsets.get(0)) : null;
        } catch (DateTimeException refused) {
            return null;
        }
    }

    private static void checkShape(String value) {
        Slice cell = Inputs.cell(value);
        DateShapes.patternOfDigits(cell);
        Fuzzing.check(
                NumberShapes.looksRounded(cell) == value.matches("\\d([.,]\\d{0,5})?E\\+(1[1-9]|[2-9]\\d)"),
                "what looks rounded");
        try {
            DateShapes.styleOf(value, null, "");
        } catch (SchemaException e) {
            Fuzzing.checkMessage(e.getMessage());
        }
    }
}
