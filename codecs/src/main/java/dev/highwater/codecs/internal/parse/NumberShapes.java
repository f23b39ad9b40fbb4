package dev.highwater.codecs.internal.parse;

import dev.highwater.codecs.internal.bytes.Slice;
import java.util.regex.Pattern;

/** Recognises values that would mislead if they were taken for plain numbers, or for plain text. */
public final class NumberShapes {
    /** A spreadsheet shows a number of twelve digits or more to six of them, as in 1.70929E+12. */
    private static final int LEAST_ROUNDED_EXPONENT = 11;

    private static final int LONGEST_ROUNDED = "1.70929E+12".length();
    private static final int EXPONENT = "E+12".length();

    private static final Pattern PLACEHOLDER = Pattern.compile(
            "n/?a|nan|null|none|\\\\n|-|[-+]?inf(inity)?|#(n/a|name\\?|(div/0|null|num|ref|value)!)",
            Pattern.CASE_INSENSITIVE);

    private NumberShapes() {}

    /** Whether tools write this where they have no number. Were it to decide a type, numbers would rank as text. */
    public static boolean isPlaceholder(String value) {
        return PLACEHOLDER.matcher(value).matches();
    }

    public static boolean hasThousandsSeparators(String value) {
        // Two points with no comma could as well be a version or an address.
        return value.matches("[-+]?[1-9]\\d{0,2}(([,' \u00A0\u202F]\\d{3}){1,9}([.,]\\d+)?|(\\.\\d{3}){1,9},\\d+)");
    }

    public static boolean looksHexadecimal(String value) {
        return value.matches("(?i)(0x|(?=.*[a-f]))[0-9a-f]+");
    }

    /** Whether a spreadsheet may have written this in place of a long number. Allocates nothing. */
    public static boolean looksRounded(Slice cell) {
        int mark = cell.offset() + cell.length() - EXPONENT;
        return cell.length() > EXPONENT
                && cell.bytes()[mark + 1] == '+'
                && isRounded(cell.bytes(), cell.offset(), mark);
    }

    private static boolean isRounded(byte[] bytes, int from, int mark) {
        boolean isShort = bytes[mark] == 'E' && mark - from + EXPONENT <= LONGEST_ROUNDED;
        for (int at = from; isShort && at < mark; at++) {
            isShort = at == from + 1 ? bytes[at] == '.' || bytes[at] == ',' : Character.isDigit(bytes[at]);
        }
        return isShort
                && Character.isDigit(bytes[mark + 3])
                && 10 * Character.digit(bytes[mark + 2], 10) + bytes[mark + 3] - '0' >= LEAST_ROUNDED_EXPONENT;
    }
}
