package dev.highwater;

import dev.highwater.internal.Words;
import java.math.BigDecimal;

/** The {@link Encoding} of exact numbers. */
final class DecimalEncoding {
    // A positive number is 0.ddd... x 10^exponent, with no zero as its first digit, in as few words as hold it:
    //
    //   first word   | 0 | exponent + 2048 (12 bits) | 15 digits (50 bits) | more (1 bit) |
    //   later words  |                18 digits (63 bits)                  | more (1 bit) |
    //
    // Zero is the word 0. A negative number is its magnitude with every word inverted.

    private static final int MAX_EXPONENT = 2001;
    private static final int MIN_EXPONENT = -1999;
    private static final int BIAS = 2048;
    private static final int EXPONENT_SHIFT = 51;
    private static final int FIRST_DIGITS = 15;
    private static final int LATER_DIGITS = 18;
    private static final long[] POWERS = new long[LATER_DIGITS + 1];

    static {
        POWERS[0] = 1;
        for (int i = 1; i < POWERS.length; i++) {
            POWERS[i] = 10 * POWERS[i - 1];
        }
    }

    private DecimalEncoding() {}

    /** Returns false if the number is too large or too small. */
    static boolean encode(long unscaled, int scale, Words out) {
        if (unscaled == 0) {
            out.set(0);
            return true;
        }
        long sign = unscaled >> 63;
        int digits = digits(unscaled);
        long exponent = (long) digits - scale;
        if (digits <= FIRST_DIGITS) {
            out.set(first(exponent, Math.abs(unscaled) * POWERS[FIRST_DIGITS - digits], false) ^ sign);
        } else {
            long divisor = POWERS[digits - FIRST_DIGITS];
            long rest = Math.abs(unscaled % divisor);
            out.set(first(exponent, Math.abs(unscaled / divisor), rest != 0) ^ sign);
            if (rest != 0) {
                out.add(later(rest * POWERS[FIRST_DIGITS + LATER_DIGITS - digits], false) ^ sign);
            }
        }
        return inRange(exponent);
    }

    /** Returns false if the number is too large or too small. */
    static boolean encode(BigDecimal value, Words out) {
        if (value.signum() == 0) {
            return encode(0, 0, out);
        }
        long sign = value.signum() >> 1;
        String digits = value.unscaledValue().abs().toString();
        long exponent = (long) digits.length() - value.scale();
        int end = digits.length();
        while (digits.charAt(end - 1) == '0') {
            end--;
        }
        out.set(first(exponent, group(digits, 0, FIRST_DIGITS), end > FIRST_DIGITS) ^ sign);
        for (int from = FIRST_DIGITS; from < end; from += LATER_DIGITS) {
            out.add(later(group(digits, from, LATER_DIGITS), end > from + LATER_DIGITS) ^ sign);
        }
        return inRange(exponent);
    }

    /** The direction does not matter: an inverted word is negative, whatever inverted it. */
    static int skip(Words words, int offset) {
        long mask = words.get(offset) >> 63;
        int last = offset;
        while (((words.get(last) ^ mask) & 1) != 0) {
            last++;
        }
        return last + 1;
    }

    /** The number with no zeros at the end of its fraction. */
    static BigDecimal decode(Words words, int offset, long flip) {
        long mask = words.get(offset) >> 63;
        long first = words.get(offset) ^ mask;
        int scale = FIRST_DIGITS - ((int) (first >>> EXPONENT_SHIFT) - BIAS);
        BigDecimal sum = BigDecimal.valueOf((first & ((1L << EXPONENT_SHIFT) - 1)) >>> 1, scale);
        int end = skip(words, offset);
        for (int i = offset + 1; i < end; i++) {
            scale += LATER_DIGITS;
            sum = sum.add(BigDecimal.valueOf((words.get(i) ^ mask) >>> 1, scale));
        }
        BigDecimal shortest = (mask == flip ? sum : sum.negate()).stripTrailingZeros();
        return shortest.scale() < 0 ? shortest.setScale(0) : shortest;
    }

    private static long first(long exponent, long digits, boolean more) {
        return (exponent + BIAS) << EXPONENT_SHIFT | later(digits, more);
    }

    private static long later(long digits, boolean more) {
        return digits << 1 | (more ? 1 : 0);
    }

    private static boolean inRange(long exponent) {
        return exponent >= MIN_EXPONENT && exponent <= MAX_EXPONENT;
    }

    private static int digits(long number) {
        if (number == Long.MIN_VALUE) {
            return 19;
        }
        long magnitude = Math.abs(number);
        // 1233 / 4096 is log10(2), so this is the count of digits or one less.
        int estimate = ((Long.SIZE - Long.numberOfLeadingZeros(magnitude)) * 1233) >>> 12;
        return magnitude >= POWERS[estimate] ? estimate + 1 : estimate;
    }

    private static long group(String digits, int from, int count) {
        int to = Math.min(digits.length(), from + count);
        return Long.parseLong(digits, from, to, 10) * POWERS[from + count - to];
    }
}
