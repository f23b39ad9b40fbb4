package dev.highwater.codecs;

import dev.highwater.Column;
import dev.highwater.StateException;
import dev.highwater.codecs.internal.bytes.Messages;
import dev.highwater.codecs.internal.parse.Ranking;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The type or ranking that a column has whatever its values show, if it has one. Refuses statements that conflict. */
final class StatedType {
    static final String NAME_APART = " To use one column and then the next, name each by itself.";

    private final String name;
    private @Nullable String type;
    private @Nullable Column column;
    private @Nullable Ranking ranking;

    StatedType(String name) {
        this.name = name;
    }

    void set(String stated) {
        column = TypeNames.column(name, stated);
        type = stated;
        ranking = Ranking.ofType(stated);
    }

    /** Comes after any type has been set. */
    void set(Ranking stated) {
        if (type != null) {
            throw new SchemaException(subject() + "a ranking stands in place of a type."
                    + " Leave out Schema.Builder.type or Schema.Builder.rank.");
        }
        column = Column.binary(name);
        type = stated.type();
        ranking = stated;
    }

    void defaultToTimestamp() {
        if (type == null) {
            set(TypeNames.TIMESTAMP);
        }
    }

    /** Several columns make one time and nothing else: joined as text, 9 and 10 would rank wrongly. */
    void join() {
        defaultToTimestamp();
        if (!isTime()) {
            throw new SchemaException(subject() + "columns are joined only to make a time." + NAME_APART);
        }
    }

    /** Takes over the ranking of an earlier run, whose saved values mean nothing in any other. */
    void keep(@Nullable Ranking earlier) {
        if (type == null && earlier != null) {
            set(earlier);
        } else if (!Objects.equals(ranking, earlier)) {
            throw new StateException("the state was saved with " + describe(earlier) + " for column "
                    + Messages.quote(name) + ", and this run has " + describe(ranking)
                    + ". Keep the ranking as it was, or start afresh.");
        }
    }

    @Nullable
    String type() {
        return type;
    }

    @Nullable
    Ranking ranking() {
        return ranking;
    }

    boolean isDate() {
        return column instanceof Column.OfDate;
    }

    boolean isTime() {
        return isDate() || column instanceof Column.OfTimestamp;
    }

    boolean isFraction() {
        return column instanceof Column.OfDecimal || column instanceof Column.OfDouble;
    }

    boolean isText() {
        return column instanceof Column.OfString || column instanceof Column.OfBinary;
    }

    private String subject() {
        return "column " + Messages.quote(name) + ": ";
    }

    private static String describe(@Nullable Ranking ranking) {
        return ranking == null ? "another type" : ranking.toString();
    }
}
