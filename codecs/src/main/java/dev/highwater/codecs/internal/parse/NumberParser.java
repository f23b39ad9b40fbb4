package dev.highwater.codecs.internal.parse;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.highwater.codecs.internal.bytes.EightBytes;
import dev.highwater.codecs.internal.bytes.Limits;
import dev.highwater.codecs.internal.bytes.Slice;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * Parses the numbers of one column, exactly. Allocates only for a number whose digits do not fit in a long.
 *
 * <p>Each parse returns null on success, or the problem as the rest of a sentence about the value.
 */
public final class NumberParser {
    public static final String NOT_A_NUMBER = "is not a number.";

    private static final String NOT_WHOLE = "is not a whole number that fits in 64 bits.";

    private static final int DIGITS_IN_A_LONG = 19;
    private static final int MAX_EXPONENT = 9999;

    private final DecimalMarks marks;
    private final char[] characters = new char[Limits.MAX_NUMBER_LENGTH];

    private long unscaled;
    private int scale;
    private boolean isBig;
    private int length;
    private double floating;

    public NumberParser(DecimalMarks marks) {
        this.marks = marks;
    }

    /** The result is {@link #unscaled} and {@link #scale}, or if it {@link #isBig}, {@link #big}. */
    public @Nullable String parse(Slice cell) {
        long value = plainDigits(cell.bytes(), cell.offset(), cell.length());
        if (value < 0) {
            return parseAny(cell);
        }
        unscaled = value;
        scale = 0;
        isBig = false;
        return marks.none();
    }

    /** The result is {@link #unscaled}. A fraction of zeros is allowed, as spreadsheets and data frames add one. */
    public @Nullable String parseWhole(Slice cell) {
        String problem = parse(cell);
        return problem != null || rescale(0) ? problem : NOT_WHOLE;
    }

    /** The result is {@link #floating}, rounded once to the width asked for. */
    public @Nullable String parseFloating(Slice cell, boolean isSingle) {
        if (cell.is("nan")) {
            floating = Double.NaN;
        } else if (cell.is("inf") || cell.is("+inf") || cell.is("infinity") || cell.is("+infinity")) {
            floating = Double.POSITIVE_INFINITY;
        } else if (cell.is("-inf") || cell.is("-infinity")) {
            floating = Double.NEGATIVE_INFINITY;
        } else {
            String problem = parseAny(cell);
            if (problem != null) {
                return problem;
            }
            floating = isSingle
                    ? NumberInput.parseFloat(characters, 0, length, true)
                    : NumberInput.parseDouble(characters, 0, length, true);
            return Double.isInfinite(floating) ? "is too large for its type. State the type decimal." : null;
        }
        return null;
    }

    public long unscaled() {
        return unscaled;
    }

    public int scale() {
        return scale;
    }

    public boolean isBig() {
        return isBig;
    }

    public BigDecimal big() {
        return isBig ? new BigDecimal(characters, 0, length) : BigDecimal.valueOf(unscaled, scale);
    }

    public double floating() {
        return floating;
    }

    /** Brings the result to this scale, unless that would lose a digit or overflow. Its value never changes. */
    public boolean rescale(int target) {
        if (isBig) {
            BigDecimal exact = big();
            return exact.stripTrailingZeros().scale() <= target && round(target);
        }
        scale = unscaled == 0 ? target : scale;
        for (; scale > target && unscaled % 10 == 0; scale--) {
            unscaled /= 10;
        }
        for (; scale < target && unscaled <= Long.MAX_VALUE / 10 && unscaled >= Long.MIN_VALUE / 10; scale++) {
            unscaled *= 10;
        }
        return scale == target;
    }

    /** Rounds the result to this scale, unless it would overflow. Allocates. */
    boolean round(int target) {
        BigDecimal rounded = big().setScale(target, RoundingMode.HALF_EVEN);
        if (rounded.unscaledValue().bitLength() >= Long.SIZE) {
            return false;
        }
        unscaled = rounded.unscaledValue().longValue();
        scale = target;
        isBig = false;
        return true;
    }

    /** The value of nothing but digits, taken eight at a time; negative if that is not what they are, or too many. */
    private static long plainDigits(byte[] bytes, int from, int count) {
        int taken = ((count - 1) & 7) + 1;
        long word = EightBytes.readAnywhere(bytes, from);
        if (count == 0 || count > DIGITS_IN_A_LONG || EightBytes.countDigits(word) < taken) {
            return -1;
        }
        long value = EightBytes.digits(word, taken);
        while (taken < count) {
            word = EightBytes.read(bytes, from + taken);
            if (EightBytes.countDigits(word) < Long.BYTES) {
                return -1;
            }
            value = value * 100_000_000 + EightBytes.digits(word, Long.BYTES);
            taken += Long.BYTES;
        }
        return value;
    }

    /** A sign, digits with at most one decimal mark, and an exponent. Leaves a copy with a point in the characters. */
    private @Nullable String parseAny(Slice cell) {
        length = cell.length();
        if (length > characters.length) {
            return cell.toString().chars().allMatch(each -> "0123456789+-.,eE".indexOf(each) >= 0)
                    ? "is longer than the " + Limits.MAX_NUMBER_LENGTH + " characters that a number may have."
                    : NOT_A_NUMBER;
        }
        byte[] bytes = cell.bytes();
        for (int i = 0; i < length; i++) {
            byte found = bytes[cell.offset() + i];
            characters[i] = found == ',' ? '.' : (char) found;
        }
        unscaled = 0;
        isBig = false;
        int first = afterSign(0);
        int mark = accumulate(first);
        boolean hasMark = mark < length && characters[mark] == '.';
        int end = hasMark ? accumulate(mark + 1) : mark;
        scale = hasMark ? end - mark - 1 : 0;
        if (mark - first + scale == 0) {
            return NOT_A_NUMBER;
        }
        if (characters[0] != '-') {
            isBig |= unscaled == Long.MIN_VALUE;
            unscaled = -unscaled;
        }
        boolean mayBeGrouped =
                scale == 3 && end == length && mark > first && mark - first <= 3 && characters[first] != '0';
        String problem = end == length ? null : applyExponent(end);
        if (problem != null || !hasMark) {
            return problem != null ? problem : marks.none();
        }
        return bytes[cell.offset() + mark] == ',' ? marks.comma(mayBeGrouped) : marks.point(mayBeGrouped);
    }

    /** Accumulates downwards, since a long reaches further below zero than above. */
    private int accumulate(int from) {
        int at = from;
        for (; at < length && isDigit(at); at++) {
            long next = unscaled * 10 - (characters[at] - '0');
            isBig |= unscaled < Long.MIN_VALUE / 10 || next > 0;
            unscaled = next;
        }
        return at;
    }

    private @Nullable String applyExponent(int from) {
        int first = afterSign(from + 1);
        if ((characters[from] != 'e' && characters[from] != 'E') || first == length) {
            return NOT_A_NUMBER;
        }
        int exponent = 0;
        for (int at = first; at < length; at++) {
            if (!isDigit(at)) {
                return NOT_A_NUMBER;
            }
            exponent = Math.min(exponent * 10 + characters[at] - '0', MAX_EXPONENT + 1);
        }
        scale += characters[from + 1] == '-' ? exponent : -exponent;
        return exponent > MAX_EXPONENT ? "has an exponent beyond " + MAX_EXPONENT + "." : null;
    }

    private int afterSign(int at) {
        return at < length && (characters[at] == '-' || characters[at] == '+') ? at + 1 : at;
    }

    private boolean isDigit(int at) {
        return characters[at] >= '0' && characters[at] <= '9';
    }
}
