package dev.highwater.codecs.internal.parse;

import dev.highwater.codecs.SchemaException;
import dev.highwater.codecs.internal.bytes.Messages;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An order that no type of column has, and that a binary column therefore stands in for.
 *
 * @param values those of a stated list, lowest first; otherwise none
 */
public record Ranking(String type, List<String> values) {
    public static final String NATURAL = "natural";
    public static final String HEX = "hex";

    private static final String LISTED = "rank";

    /** At three bytes each, this many still fit one text of a saved state. */
    private static final int MAX_CHARACTERS = 20_000;

    /** Null if a type of this name needs no ranking. */
    public static @Nullable Ranking ofType(String type) {
        String name = type.toLowerCase(Locale.ROOT);
        return name.equals(NATURAL) || name.equals(HEX) ? new Ranking(name, List.of()) : null;
    }

    public static Ranking ofValues(String column, List<String> given) {
        List<String> values = given.stream().map(String::strip).toList();
        String subject = "column " + Messages.quote(column) + ": a ranking ";
        if (values.isEmpty()
                || Set.copyOf(values).size() < values.size()
                || values.stream().anyMatch(value -> value.isEmpty() || value.contains("\n"))) {
            throw new SchemaException(
                    subject + "needs values that differ, each on one line and not empty: " + Messages.list(values));
        }
        Ranking ranking = new Ranking(LISTED, values);
        if (ranking.encode().length() > MAX_CHARACTERS) {
            throw new SchemaException(subject + "may have " + MAX_CHARACTERS + " characters in all.");
        }
        return ranking;
    }

    static Ranking decode(String encoded) {
        List<String> lines = List.of(encoded.split("\n", -1));
        Ranking ranking =
                lines.get(0).equals(LISTED) ? new Ranking(LISTED, lines.subList(1, lines.size())) : ofType(encoded);
        if (ranking == null) {
            throw new IllegalArgumentException("not a ranking: " + encoded);
        }
        return ranking;
    }

    String encode() {
        return values.isEmpty() ? type : type + "\n" + String.join("\n", values);
    }

    public OrderedBytes newOrder() {
        return switch (type) {
            case NATURAL -> new NaturalOrder();
            case HEX -> new HexOrder();
            default -> new ListedOrder(values);
        };
    }

    @Override
    public String toString() {
        return values.isEmpty() ? "the type " + type : "the ranking " + Messages.list(values);
    }
}
