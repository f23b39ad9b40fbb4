package dev.highwater.codecs.internal.scan;

import java.util.List;

/** Tells whether the line that was taken for a header looks like data. */
public final class HeaderLooks {
    private HeaderLooks() {}

    /** For a name that the header lacks. */
    public static boolean seemsAbsent(List<String> header, String asked) {
        return position(asked) >= 0 || header.stream().anyMatch(HeaderLooks::startsAsNumber);
    }

    /** For a name that it has: whether that is a position, which a value in the first record happens to equal. */
    public static boolean matchesByChance(List<String> header, String asked) {
        int position = position(asked);
        return position >= 0 && position <= header.size() && !isNumbering(header);
    }

    static boolean startsAsNumber(String cell) {
        int first = cell.startsWith("-") ? 1 : 0;
        return cell.length() > first && Character.isDigit(cell.charAt(first));
    }

    /** Whether its numbers count up, as those do that a data frame gives to columns with no names. */
    private static boolean isNumbering(List<String> header) {
        List<String> numbers =
                header.stream().filter(HeaderLooks::startsAsNumber).toList();
        int first = numbers.isEmpty() ? -1 : position(numbers.get(0));
        for (int i = 0; i < numbers.size(); i++) {
            if (first < 0 || position(numbers.get(i)) != first + i) {
                return false;
            }
        }
        return numbers.size() > 1 || header.size() == 1;
    }

    private static int position(String name) {
        return startsAsNumber(name) && name.matches("[0-9]{1,5}") ? Integer.parseInt(name) : -1;
    }
}
