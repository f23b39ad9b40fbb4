package dev.highwater.codecs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.highwater.codecs.internal.bytes.Limits;
import dev.highwater.codecs.internal.bytes.Slice;
import dev.highwater.codecs.internal.parse.DateShapes;
import dev.highwater.codecs.internal.parse.DecimalMarks;
import dev.highwater.codecs.internal.parse.EpochParser;
import dev.highwater.codecs.internal.parse.NumberParser;
import dev.highwater.codecs.internal.parse.TextTimeParser;
import dev.highwater.codecs.internal.parse.TextTimeParser.DateOrder;
import dev.highwater.codecs.internal.parse.TimeParser;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** Each line is read as a number and as a time, and must agree with the JDK wherever the JDK has an answer. */
public final class ValuesFuzzer {
    private static final ZoneId ZONE = ZoneId.of("Europe/Paris");
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?0*\\d{1,4})?");
    private static final Pattern ISO =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d(:[0-5]\\d(\\.\\d+)?)?(Z|[-+]\\d\\d:\\d\\d)?");

    private ValuesFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        DateOrder order = List.of(DateOrder.values()).get(data.length % DateOrder.values().length);
        TimeParser used = new TextTimeParser(order, ZONE);
        for (String value : new String(data, ISO_8859_1).split("\n", -1)) {
            if (value.length() <= Limits.MAX_NUMBER_LENGTH / 2) {
                checkNumber(value);
                checkTime(value, used, new TextTimeParser(order, ZONE));
                checkShape(value);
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

    private static void checkTime(String value, TimeParser used, TimeParser fresh) {
        Instant read = instant(fresh, value);
        Fuzzing.check(String.valueOf(read).equals(String.valueOf(instant(used, value))), "earlier values matter");
        if (ISO.matcher(value).matches()) {
            Fuzzing.check(String.valueOf(read).equals(String.valueOf(byTheJdk(value))), "the instant");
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
        try {
            DateShapes.styleOf(value, null, "");
        } catch (SchemaException e) {
            Fuzzing.checkMessage(e.getMessage());
        }
    }
}
