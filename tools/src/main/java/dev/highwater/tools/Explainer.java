package dev.highwater.tools;

import static java.util.Objects.requireNonNull;

import dev.highwater.Column;
import dev.highwater.RowView;
import dev.highwater.Values;
import dev.highwater.Verdict;
import dev.highwater.WatermarkPolicy;
import dev.highwater.codecs.Schema;
import dev.highwater.codecs.UnreadableRecordException;
import dev.highwater.tools.feed.Names;
import dev.highwater.tools.feed.Report;
import dev.highwater.tools.io.Output;
import dev.highwater.tools.io.Text;
import dev.highwater.tools.io.Wording;
import org.jspecify.annotations.Nullable;

/** Writes the CSV of {@code explain}. */
final class Explainer implements Report {
    private final Output output;
    private final Runnable flush;
    private final StringBuilder line = new StringBuilder();
    private @Nullable Schema schema;
    private long watermark = WatermarkPolicy.NONE;
    private String watermarkText = "";

    Explainer(Output output, Runnable flush) {
        this.output = output;
        this.flush = flush;
    }

    @Override
    public void onStart(Schema schema, long watermark) {
        this.schema = schema;
        moveWatermark(watermark);
        output.write("row,verdict,watermark,key,maximum,column,order,reason\n");
    }

    @Override
    public void onRow(long number, RowView row, Verdict verdict, byte[] bytes, int offset, int length) {
        Schema columns = requireNonNull(schema);
        Values maximum = verdict != Verdict.PASS || row.isRestart() ? row.maximum() : null;
        Column deciding = maximum == null ? null : row.decidingColumn();
        moveWatermark(row.watermark());
        write(
                number,
                Names.of(verdict),
                Names.of(columns, row, columns.keyColumns()),
                maximum == null ? "" : Names.of(columns, maximum, columns.orderColumns()),
                deciding == null ? "" : deciding.name(),
                Names.of(columns, row, columns.orderColumns()),
                reason(row, verdict));
    }

    @Override
    public void onUnreadable(long number, UnreadableRecordException why, byte[] record) {
        String column = why.column();
        write(
                number,
                "invalid",
                "",
                "",
                column == null ? "" : column,
                "",
                Wording.withFlags(String.valueOf(why.getMessage())));
    }

    @Override
    public void onMissing(long number, byte[] record, boolean passes) {
        write(number, "missing", "", "", "", "", (passes ? "passed" : "dropped") + " for want of a key or order value");
    }

    @Override
    public void onPause() {
        flush.run();
    }

    private String reason(RowView row, Verdict verdict) {
        return switch (verdict) {
            case PASS ->
                row.isRestart()
                        ? "restarted counter"
                        : row.isLate() ? "late but kept" : row.wasHeld() ? "held back" : "";
            case OUT_OF_ORDER ->
                row.isNull(requireNonNull(row.decidingColumn()))
                        ? "the order value is null and so ranks lowest"
                        : "ranks below the maximum";
            case DUPLICATE -> whyDuplicate(row);
            case LATE -> "time " + format(row.eventTime()) + " is before the watermark";
            case FUTURE -> whyFuture(row);
            case FULL -> "a new key at the key limit";
        };
    }

    private String whyDuplicate(RowView row) {
        if (requireNonNull(schema).orderColumns().isEmpty()) {
            return "repeats a live key";
        }
        return row.maximum() == null || row.decidingColumn() != null ? "equals a held row" : "equals the maximum";
    }

    private String whyFuture(RowView row) {
        if (row.maximum() != null) {
            return "jumps too far ahead of its key";
        }
        return (isTooLateToHold(row.eventTime()) ? "the time" : "time " + format(row.eventTime()))
                + " is too far ahead of the clock";
    }

    /** The highest count stands in for every later time. */
    private static boolean isTooLateToHold(long time) {
        return time == Long.MAX_VALUE;
    }

    private void moveWatermark(long to) {
        if (to != watermark) {
            watermark = to;
            watermarkText = format(to);
        }
    }

    private String format(long time) {
        return requireNonNull(schema).formatTime(time);
    }

    private void write(long number, String verdict, String... why) {
        line.setLength(0);
        line.append(number).append(',').append(verdict).append(',').append(watermarkText);
        for (String text : why) {
            line.append(',').append(Text.cell(text));
        }
        output.write(line.append('\n').toString());
    }
}
