package dev.highwater.codecs;

import dev.highwater.codecs.internal.parse.HexOrder;
import dev.highwater.codecs.internal.parse.NaturalOrder;
import dev.highwater.codecs.internal.parse.OrderedBytes;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Ranks two values by lists of big numbers, and checks that their encodings rank likewise. */
final class RankingModel {
    private static final Pattern PIECE = Pattern.compile("(?s)[0-9]+|.");
    private static final Pattern GROUP = Pattern.compile("(?i)(?:0x)?([0-9a-f]+)([/:._ -]|\\z)");

    private RankingModel() {}

    static void check(String left, String right) {
        OrderedBytes natural = new NaturalOrder();
        Fuzzing.check(natural.decode(encode(natural, right)).equals(right), "natural text comes back");
        Fuzzing.check(compare(natural, left, right) == compare(pieces(left), pieces(right)), "natural order");

        OrderedBytes hex = new HexOrder();
        Fuzzing.check((encode(hex, right) != null) == isHex(right), "what is hexadecimal");
        if (isHex(left) && isHex(right)) {
            Fuzzing.check(compare(hex, left, right) == compare(groups(left), groups(right)), "hexadecimal order");
            String shown = GROUP.matcher(right)
                    .replaceAll(group -> new BigInteger(group.group(1), 16).toString(16) + group.group(2));
            Fuzzing.check(hex.decode(encode(hex, right)).equals(shown.toUpperCase(Locale.ROOT)), "its digits");
        }
    }

    private static boolean isHex(String value) {
        return Arrays.stream(value.split("[/:._ -]", -1)).allMatch(group -> group.matches("(?i)(0x)?[0-9a-f]+"));
    }

    /** A character is its code point, and a number is '0' and then its value. The numbers' lengths break ties. */
    private static List<BigInteger> pieces(String value) {
        List<BigInteger> pieces = new ArrayList<>();
        List<BigInteger> lengths = new ArrayList<>();
        for (String piece :
                PIECE.matcher(value).results().map(MatchResult::group).toList()) {
            boolean isNumber = piece.matches("[0-9]+");
            pieces.add(BigInteger.valueOf(isNumber ? '0' : piece.codePointAt(0)));
            if (isNumber) {
                pieces.add(new BigInteger(piece));
                lengths.add(BigInteger.valueOf(piece.length()));
            }
        }
        pieces.add(BigInteger.valueOf(-1));
        pieces.addAll(lengths);
        return pieces;
    }

    private static List<BigInteger> groups(String value) {
        List<BigInteger> groups = new ArrayList<>();
        GROUP.matcher(value).results().forEach(group -> {
            groups.add(new BigInteger(group.group(1), 16));
            group.group(2).chars().mapToObj(BigInteger::valueOf).forEach(groups::add);
        });
        return groups;
    }

    private static int compare(List<BigInteger> left, List<BigInteger> right) {
        return Integer.signum(Arrays.compare(left.toArray(BigInteger[]::new), right.toArray(BigInteger[]::new)));
    }

    private static int compare(OrderedBytes order, String left, String right) {
        return Integer.signum(Arrays.compareUnsigned(encode(order, left), encode(order, right)));
    }

    private static byte[] encode(OrderedBytes order, String value) {
        return order.encode(Inputs.cell(value)) == null ? Arrays.copyOf(order.bytes(), order.length()) : null;
    }
}
