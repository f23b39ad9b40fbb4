package dev.highwater.internal.encoding;

import java.math.BigDecimal;

/** The {@link Encoding} of exact numbers. */
public final class DecimalEncoding {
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
    private static final int LONG_DIGITS = 19;
    private static final long NOT_WHOLE = -1;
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
    static int skip(long[] words, int offset) {
        long mask = words[offset] >> 63;
        int last = offset;
        while (((words[last] ^ mask) & 1) != 0) {
            last++;
        }
        return last + 1;
    }

    /** The number with no zeros at the end of its fraction. */
    public static BigDecimal decode(long[] words, int offset, long flip) {
        long mask = words[offset] >> 63;
        long first = words[offset] ^ mask;
        int scale = FIRST_DIGITS - exponent(first);
        BigDecimal sum = BigDecimal.valueOf(firstDigits(first), scale);
        int end = skip(words, offset);
        for (int i = offset + 1; i < end; i++) {
            scale += LATER_DIGITS;
            sum = sum.add(BigDecimal.valueOf((words[i] ^ mask) >>> 1, scale));
        }
        BigDecimal shortest = (mask == flip ? sum : sum.negate()).stripTrailingZeros();
        return shortest.scale() < 0 ? shortest.setScale(0) : shortest;
    }

    /**
     * How far the first value of one tuple is behind that of a higher tuple, unsigned. It is 0 unless both are whole
     * numbers that fit a long. A null has too large an exponent to be taken for one.
     */
    public static long fall(Words lowTuple, Words highTuple, long flip) {
        long low = lowTuple.first();
        long high = highTuple.first();
        long lowSize = magnitude(low ^ low >> 63, secondWord(lowTuple));
        long highSize = magnitude(high ^ high >> 63, secondWord(highTuple));
        if (!fitsLong(lowSize, low >> 63 != flip) || !fitsLong(highSize, high >> 63 != flip)) {
            return 0;
        }
        return (high < 0 ? -highSize : highSize) - (low < 0 ? -lowSize : lowSize);
    }

    /** The first value of a tuple if that is a whole number from 0 to {@link Long#MAX_VALUE}, or else a negative number. */
    public static long natural(Words tuple, long flip) {
        long first = tuple.first();
        return first >> 63 == flip ? magnitude(first ^ flip, secondWord(tuple)) : NOT_WHOLE;
    }

    /** As a positive number would have it, or 0 if there is none. */
    private static long secondWord(Words words) {
        long mask = words.first() >> 63;
        return ((words.first() ^ mask) & 1) == 0 ? 0 : words.get(1) ^ mask;
    }

    /** Unsigned, or {@link #NOT_WHOLE} if the number has a fraction or more digits than a long. */
    private static long magnitude(long first, long second) {
        if (first == 0) {
            return 0;
        }
        int exponent = exponent(first);
        if (exponent < 1 || exponent > LONG_DIGITS || (second & 1) != 0) {
            return NOT_WHOLE;
        }
        long digits = firstDigits(first);
        long rest = second >>> 1;
        if (exponent <= FIRST_DIGITS) {
            long one = POWERS[FIRST_DIGITS - exponent];
            return rest == 0 && digits % one == 0 ? digits / one : NOT_WHOLE;
        }
        long one = POWERS[FIRST_DIGITS + LATER_DIGITS - exponent];
        return rest % one == 0 ? digits * POWERS[exponent - FIRST_DIGITS] + rest / one : NOT_WHOLE;
    }

    private static boolean fitsLong(long magnitude, boolean negative) {
        return magnitude >= 0 || (negative && magnitude == Long.MIN_VALUE);
    }

    private static int exponent(long first) {
        return (int) (first >>> EXPONENT_SHIFT) - BIAS;
    }

    private static long firstDigits(long first) {
        return (first & ((1L << EXPONENT_SHIFT) - 1)) >>> 1;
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
            return LONG_DIGITS;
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
