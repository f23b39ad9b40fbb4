package dev.highwater.model;

import dev.highwater.Column;
import dev.highwater.Order;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** How boxed values are told apart and ranked. */
public final class Ranking {
    private Ranking() {}

    /** The values in a form whose {@code equals} is the rule's equality. Bytes become hex, which sorts as they do. */
    public static List<Object> canonical(List<Column> columns, List<Object> values) {
        if (values.size() == 1 && values.get(0) instanceof Long) {
            return values;
        }
        List<Object> result = new ArrayList<>(columns.size());
        for (int i = 0; i < columns.size(); i++) {
            result.add(canonical(columns.get(i), values.get(i)));
        }
        return result;
    }

    static Object canonical(Column column, Object value) {
        if (value instanceof Double number) {
            double rounded = column.type() == Column.Type.FLOAT32 ? number.floatValue() : number;
            return rounded == 0 ? 0.0 : rounded;
        }
        if (value instanceof BigDecimal number) {
            return number.stripTrailingZeros();
        }
        return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value;
    }

    public static List<Column> columns(List<Order> orders) {
        return orders.stream().map(Order::column).toList();
    }

    /** Positive if the row's value ranks higher than the maximum's. */
    static int compare(Order order, Object row, Object maximum) {
        if (row == null || maximum == null) {
            return Boolean.compare(row != null, maximum != null);
        }
        if (order.column().type() == Column.Type.SERIAL) {
            BigInteger ahead = distance(order, maximum, row);
            BigInteger half = BigInteger.TWO.pow(order.column().serialBits() - 1);
            return ahead.signum() == 0 ? 0 : ahead.compareTo(half) < 0 ? 1 : -1;
        }
        Column.Type type = order.column().type();
        return order.isDescending() ? ascending(type, maximum, row) : ascending(type, row, maximum);
    }

    /** The value if it is a whole number that fits a long, or else null. */
    static Long asLong(Object value) {
        if (value instanceof BigDecimal number) {
            return number.compareTo(BigDecimal.valueOf(number.longValue())) == 0 ? number.longValue() : null;
        }
        return value instanceof Long number ? number : null;
    }

    /** How far one whole number is ahead of another in the column's direction, going round for a serial. */
    static BigInteger distance(Order order, Object from, Object to) {
        BigInteger up = BigInteger.valueOf((Long) to).subtract(BigInteger.valueOf((Long) from));
        BigInteger ahead = order.isDescending() ? up.negate() : up;
        int bits = order.column().serialBits();
        return bits == 0 ? ahead : ahead.mod(BigInteger.TWO.pow(bits));
    }

    private static int byCodePoint(String a, String b) {
        for (int i = 0; i < a.length() && i < b.length(); i += Character.charCount(a.codePointAt(i))) {
            if (a.codePointAt(i) != b.codePointAt(i)) {
                return Integer.compare(a.codePointAt(i), b.codePointAt(i));
            }
        }
        return Integer.compare(a.length(), b.length());
    }

    private static int ascending(Column.Type type, Object a, Object b) {
        return switch (type) {
            case BOOLEAN -> ((Boolean) a).compareTo((Boolean) b);
            case INT8, INT16, INT32, INT64, SERIAL -> ((Long) a).compareTo((Long) b);
            case FLOAT32, FLOAT64 -> ((Double) a).compareTo((Double) b);
            case STRING, BINARY -> byCodePoint((String) a, (String) b);
            case TIMESTAMP -> ((Instant) a).compareTo((Instant) b);
            case DATE -> ((LocalDate) a).compareTo((LocalDate) b);
            case DECIMAL -> ((BigDecimal) a).compareTo((BigDecimal) b);
        };
    }
}
