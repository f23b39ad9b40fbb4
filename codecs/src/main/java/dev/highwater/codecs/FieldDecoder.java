package dev.highwater.codecs;

import dev.highwater.Column;
import dev.highwater.InvalidRowException;
import dev.highwater.Row;
import dev.highwater.codecs.internal.bytes.Messages;
import dev.highwater.codecs.internal.bytes.Slice;
import dev.highwater.codecs.internal.parse.NumberParser;
import dev.highwater.codecs.internal.parse.NumberShapes;
import dev.highwater.codecs.internal.parse.OrderedBytes;
import dev.highwater.codecs.internal.parse.Ranking;
import dev.highwater.codecs.internal.parse.Rollover;
import dev.highwater.codecs.internal.parse.TimeParser;
import java.io.IOException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Reads one column of a reader's records as one type. */
final class FieldDecoder {
    private final RecordReader reader;
    private final int field;
    private final Column column;
    private final NumberParser number;
    private final TimeParser time;
    private final @Nullable OrderedBytes ranked;
    private boolean mayBeRounded;

    FieldDecoder(RecordReader reader, Mapping mapping, Notation options, @Nullable Rollover rollover)
            throws IOException {
        this.reader = reader;
        this.column = mapping.column();
        this.field = reader.field(column.name());
        this.number = options.newNumberParser(reader, mapping.isFractionStated());
        // A date is the same day in every zone.
        ZoneId zone = column instanceof Column.OfDate ? ZoneOffset.UTC : options.zone();
        TimeParser parser = mapping.style().newParser(number, zone);
        this.time = rollover == null ? parser : rollover.around(parser);
        Ranking ranking = mapping.ranking();
        this.ranked = ranking == null ? null : ranking.newOrder();
        this.mayBeRounded = mapping.mayBeRounded();
    }

    /** Sets the column in the row. */
    void decode(Row row) {
        Slice cell = reader.rawCell(field);
        watchForRounding(cell);
        String problem;
        try {
            problem = set(row, cell);
        } catch (InvalidRowException e) {
            String reason = String.valueOf(e.getMessage()).replace("column " + column, "the column");
            problem = "does not fit: " + reason + (reason.endsWith(".") ? "" : ".");
        }
        check(problem);
    }

    /**
     * Reads the column as a count of the unit of which a second has this many.
     *
     * @param mayBeFuture whether a time too late to count is the highest count, for the rule to drop
     */
    long decodeTime(long perSecond, boolean mayBeFuture) {
        Slice cell = reader.rawCell(field).trim();
        if (cell.isNull()) {
            throw reader.unreadable(field, null, "has no value, and every row needs its time.");
        }
        watchForRounding(cell);
        String problem = time.parse(cell);
        if (problem != null && mayBeFuture && time.isTooLate(problem)) {
            return Long.MAX_VALUE;
        }
        check(problem);
        long fraction = perSecond == TimeParser.NANOS_PER_SECOND ? time.nano : wholeUnits(perSecond);
        try {
            // The lowest second that a long reaches into starts below it, so count back from the next.
            return time.epochSecond < 0
                    ? Math.addExact(Math.multiplyExact(time.epochSecond + 1, perSecond), fraction - perSecond)
                    : Math.addExact(Math.multiplyExact(time.epochSecond, perSecond), fraction);
        } catch (ArithmeticException e) {
            if (mayBeFuture && time.epochSecond > 0) {
                return Long.MAX_VALUE;
            }
            throw reader.unreadable(field, "is outside the years 1678 to 2261, which times in nanoseconds span.");
        }
    }

    private long wholeUnits(long perSecond) {
        long scaled = time.nano * perSecond;
        if (scaled % TimeParser.NANOS_PER_SECOND != 0) {
            throw reader.unreadable(
                    field, "has a fraction, but the first times were whole numbers. Pass " + statedAs("decimal") + ".");
        }
        return scaled / TimeParser.NANOS_PER_SECOND;
    }

    private void watchForRounding(Slice cell) {
        if (mayBeRounded && NumberShapes.looksRounded(cell)) {
            doubtRounding(cell.toString());
        }
    }

    private void doubtRounding(String value) {
        mayBeRounded = false;
        reader.doubt(
                "rounded",
                "column " + Messages.quote(column.name()) + ": " + Messages.quote(value)
                        + " looks rounded by a spreadsheet, so values that differed may now be equal."
                        + " Export the column with all its digits, or pass "
                        + statedAs(column instanceof Column.OfString ? "string" : "decimal") + " if it is exact.");
    }

    private String statedAs(String type) {
        return "Schema.Builder.type(" + Messages.quote(column.name()) + ", " + Messages.quote(type) + ")";
    }

    private void check(@Nullable String problem) {
        if (problem != null) {
            throw reader.unreadable(field, problem);
        }
    }

    private @Nullable String set(Row row, Slice cell) {
        if (column instanceof Column.OfString string && !cell.isNull()) {
            row.set(string, cell.toUtf8().bytes(), cell.offset(), cell.length());
        } else if (column instanceof Column.OfBinary binary && !cell.isNull()) {
            return setBinary(row, binary, cell);
        } else if (cell.trim().isNull()) {
            row.setNull(column);
        } else {
            return column instanceof Column.OfDecimal decimal ? setDecimal(row, decimal, cell) : setOther(row, cell);
        }
        return null;
    }

    private @Nullable String setBinary(Row row, Column.OfBinary binary, Slice cell) {
        if (ranked == null) {
            row.set(binary, cell.bytes(), cell.offset(), cell.length());
        } else if (cell.toUtf8().trim().isNull()) {
            row.setNull(binary);
        } else {
            String problem = ranked.encode(cell);
            if (problem != null) {
                return problem;
            }
            row.set(binary, ranked.bytes(), 0, ranked.length());
        }
        return null;
    }

    private @Nullable String setDecimal(Row row, Column.OfDecimal decimal, Slice cell) {
        String problem = number.parse(cell);
        if (problem == null && number.isBig()) {
            row.set(decimal, number.big());
        } else if (problem == null) {
            row.set(decimal, number.unscaled(), number.scale());
        }
        return problem == null ? null : hintAtHex(problem, cell);
    }

    private String hintAtHex(String problem, Slice cell) {
        return NumberShapes.looksHexadecimal(cell.toString())
                ? problem + " If it is hexadecimal, pass " + statedAs(Ranking.HEX) + "."
                : problem;
    }

    private @Nullable String setOther(Row row, Slice cell) {
        String problem;
        if (column instanceof Column.OfLong whole) {
            problem = number.parseWhole(cell);
            if (problem == null) {
                row.set(whole, number.unscaled());
            }
        } else if (column instanceof Column.OfDouble floating) {
            problem = number.parseFloating(cell, column.type() == Column.Type.FLOAT32);
            if (problem == null) {
                row.set(floating, number.floating());
            }
        } else if (column instanceof Column.OfBoolean flag) {
            problem = setBoolean(row, flag, cell);
        } else {
            problem = time.parse(cell);
            problem = problem != null ? problem : setTime(row);
        }
        return problem;
    }

    private @Nullable String setTime(Row row) {
        if (column instanceof Column.OfDate date) {
            if (time.nano != 0 || time.epochSecond % TimeParser.SECONDS_PER_DAY != 0) {
                return "has a time of day. State the type timestamp.";
            }
            row.set(date, time.epochSecond / TimeParser.SECONDS_PER_DAY);
        } else {
            row.set((Column.OfTimestamp) column, time.epochSecond, time.nano);
        }
        return null;
    }

    private static @Nullable String setBoolean(Row row, Column.OfBoolean flag, Slice cell) {
        boolean isTrue = cell.is("true") || cell.is("1") || cell.is("t") || cell.is("yes") || cell.is("y");
        if (isTrue || cell.is("false") || cell.is("0") || cell.is("f") || cell.is("no") || cell.is("n")) {
            row.set(flag, isTrue);
            return null;
        }
        return "is not true or false.";
    }
}
