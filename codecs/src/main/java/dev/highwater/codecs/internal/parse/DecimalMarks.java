package dev.highwater.codecs.internal.parse;

import org.jspecify.annotations.Nullable;

/**
 * Tells a column's decimal marks from thousands separators. Only a number shaped like 1,234 or 1.234 can be misread, and
 * the column's other numbers say how to take it. Each method returns the problem with the number it is told of, or null.
 */
public final class DecimalMarks {
    private static final String COMMA_IN_DOUBT = "may hold a decimal comma or a thousands separator."
            + " Pass Schema.Builder.decimalComma for the first, or remove the separators.";
    private static final String POINT_AMONG_COMMAS =
            "may hold a thousands separator, since this column has decimal commas. Remove the separators.";
    private static final String POINT_IN_DOUBT = "is among numbers whose points may be thousands separators."
            + " Remove those, or state the type decimal if they are decimal points.";

    private final boolean favoursComma;
    private boolean doubtsPoint;
    private boolean sawComma;
    private boolean sawPoint;
    private boolean sawWhole;

    /**
     * @param favoursComma whether the input comes from where the comma is the usual decimal mark
     * @param isCommaStated whether the user says that it is this input's
     * @param isFractionStated whether the user says that the column holds fractions
     */
    public DecimalMarks(boolean favoursComma, boolean isCommaStated, boolean isFractionStated) {
        this.favoursComma = favoursComma;
        this.doubtsPoint = favoursComma && !isFractionStated;
        this.sawComma = isCommaStated;
    }

    @Nullable
    String none() {
        if (doubtsPoint && sawPoint) {
            return POINT_IN_DOUBT;
        }
        sawWhole = true;
        return null;
    }

    @Nullable
    String comma(boolean mayGroupThousands) {
        if (mayGroupThousands && !sawComma && (sawPoint || !favoursComma)) {
            return COMMA_IN_DOUBT;
        }
        if (doubtsPoint && sawPoint) {
            return POINT_IN_DOUBT;
        }
        sawComma = true;
        return null;
    }

    @Nullable
    String point(boolean mayGroupThousands) {
        if (mayGroupThousands && (sawComma || (doubtsPoint && sawWhole))) {
            return sawComma ? POINT_AMONG_COMMAS : POINT_IN_DOUBT;
        }
        sawPoint = true;
        doubtsPoint &= mayGroupThousands;
        return null;
    }
}
