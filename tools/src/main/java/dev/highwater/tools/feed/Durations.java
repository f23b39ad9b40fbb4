package dev.highwater.tools.feed;

import dev.highwater.internal.rule.DurationUnit;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a duration as the flags spell it: {@code 500ms}, {@code 1.5h}, {@code 0}. */
final class Durations implements ITypeConverter<Duration> {
    private static final Pattern FORM = Pattern.compile("([0-9]+(?:\\.[0-9]+)?)([a-z]+)");

    @Override
    public Duration convert(String text) {
        if (text.equals("0")) {
            return Duration.ZERO;
        }
        Matcher form = FORM.matcher(text);
        DurationUnit unit =
                form.matches() ? DurationUnit.withSuffix(form.group(2)).orElse(null) : null;
        if (unit == null) {
            throw new TypeConversionException("\"" + text + "\" is not a duration."
                    + " Give a number and one of ns, us, ms, s, m, h, d and w, as in 500ms or 10s.");
        }
        try {
            BigInteger[] secondsAndNanos = new BigDecimal(form.group(1))
                    .multiply(BigDecimal.valueOf(unit.nanos))
                    .toBigIntegerExact()
                    .divideAndRemainder(BigInteger.TEN.pow(9));
            return Duration.ofSeconds(secondsAndNanos[0].longValueExact(), secondsAndNanos[1].longValue());
        } catch (ArithmeticException e) {
            throw new TypeConversionException("\"" + text + "\" is too long, or finer than a nanosecond.");
        }
    }

    /** The same, where {@code never} is allowed and means what leaving the flag out means. */
    static final class OrNever implements ITypeConverter<@Nullable Duration> {
        @Override
        public @Nullable Duration convert(String text) {
            return text.equals("never") ? null : new Durations().convert(text);
        }
    }
}
