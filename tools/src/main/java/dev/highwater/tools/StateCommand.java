package dev.highwater.tools;

import dev.highwater.Column;
import dev.highwater.Order;
import dev.highwater.Snapshot;
import dev.highwater.Values;
import dev.highwater.WatermarkPolicy;
import dev.highwater.codecs.Input;
import dev.highwater.codecs.RecordReader;
import dev.highwater.codecs.Schema;
import dev.highwater.codecs.internal.parse.Decisions;
import dev.highwater.codecs.internal.parse.Decisions.Topic;
import dev.highwater.codecs.internal.parse.HexOrder;
import dev.highwater.tools.feed.Memo;
import dev.highwater.tools.feed.StateFile;
import dev.highwater.tools.io.Console;
import dev.highwater.tools.io.Failure;
import dev.highwater.tools.io.Output;
import dev.highwater.tools.io.Outputs;
import dev.highwater.tools.io.Text;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "state",
        description = "Shows the rule, the watermark and the keys of a saved state.",
        footer = {"  highwater state feed.state", "  highwater state feed.state --key ACME"})
final class StateCommand implements Runnable {
    private final Console console;

    @Parameters(paramLabel = "FILE", description = "A file written by filter --state, or any Highwater snapshot.")
    private Path file = Path.of("");

    @Option(
            names = "--key",
            paramLabel = "VALUE",
            description = "Show only this key. Repeat it for each key column; an empty value matches null.")
    private List<String> wanted = new ArrayList<>();

    @Option(names = "--all", description = "List every key, not just the first 20.")
    private boolean all;

    private long matches;

    StateCommand(Console console) {
        this.console = console;
    }

    @Override
    public void run() {
        Snapshot snapshot = StateFile.read(file);
        int keyColumns = snapshot.keyColumns().size();
        if (!wanted.isEmpty() && wanted.size() != keyColumns) {
            throw Failure.usage(file + " has " + Text.count(keyColumns, "key column") + ". Pass --key once for each.");
        }
        Memo memo = Memo.decode(file, snapshot.position());
        Schema schema = schemaOf(snapshot, memo);
        // A library's snapshot says only what unit its times are in.
        String unit = snapshot.timeUnit().name().toLowerCase(Locale.ROOT);
        LongFunction<String> times =
                memo == null || memo.timeColumn() == null ? time -> time + " " + unit : schema::formatTime;
        try (Outputs outputs = new Outputs(console, List.of())) {
            Output out = outputs.open("standard output", Path.of("-"));
            writeFact(out, "rule:       ", snapshot.description());
            writeRankings(out, memo);
            writeFact(
                    out,
                    "watermark:  ",
                    snapshot.watermark() == WatermarkPolicy.NONE ? "none" : times.apply(snapshot.watermark()));
            if (memo != null && !memo.partitions().isEmpty()) {
                writeFact(out, "partitions: ", String.join(", ", memo.partitions()));
            }
            writeFact(out, "keys:       ", Text.count(snapshot.keyCount()));
            if (snapshot.rowsHeld() > 0) {
                writeFact(out, "held rows:  ", Text.count(snapshot.rowsHeld()));
            }
            writeKeys(out, snapshot, schema, memo == null || memo.timeColumn() != null, times);
            outputs.commit();
        }
        if (!wanted.isEmpty() && matches == 0) {
            throw Failure.of(
                    file + " holds no key \"" + String.join("|", wanted) + "\": it has expired, or was never seen.");
        }
    }

    private static void writeFact(Output out, String label, String fact) {
        out.write(label + Text.printable(fact) + "\n");
    }

    /** The rule calls these columns binary. */
    private static void writeRankings(Output out, @Nullable Memo memo) {
        Decisions decisions = new Decisions(memo == null ? Map.of() : memo.decisions());
        for (String name : decisions.names(Topic.RANKING)) {
            writeFact(out, "ranking:    ", "\"" + name + "\" has " + decisions.ranking(name));
        }
    }

    private void writeKeys(Output out, Snapshot snapshot, Schema schema, boolean timed, LongFunction<String> times) {
        List<Column> keys = snapshot.keyColumns();
        List<Column> orders = snapshot.orders().stream().map(Order::column).toList();
        long limit = all ? Long.MAX_VALUE : 20;
        StringJoiner header = new StringJoiner(",", "\n", timed ? ",seen\n" : "\n");
        keys.forEach(column -> header.add(Text.cell(column.name())));
        orders.forEach(column -> header.add(Text.cell("maximum " + column.name())));
        out.write(header.toString());
        snapshot.forEachKey((key, maximum, seen) -> {
            if (isWanted(schema, key, keys) && ++matches <= limit) {
                StringJoiner line = new StringJoiner(",", "", timed ? "," + times.apply(seen) + "\n" : "\n");
                keys.forEach(column -> line.add(Text.cell(schema.formatValue(column, key.getObject(column)))));
                orders.forEach(column -> line.add(Text.cell(schema.formatValue(column, maximum.getObject(column)))));
                out.write(line.toString());
            }
        });
        if (matches > limit) {
            out.write("... and " + Text.count(matches - limit) + " more. Pass --all, or --key VALUE.\n");
        }
    }

    private boolean isWanted(Schema schema, Values key, List<Column> columns) {
        for (int i = 0; i < wanted.size(); i++) {
            Object value = key.getObject(columns.get(i));
            if (!wanted.get(i).equals(schema.formatValue(columns.get(i), value))
                    && !isSameNumber(wanted.get(i), value)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isSameNumber(String text, @Nullable Object value) {
        if (value instanceof byte[] bytes) {
            return Arrays.equals(new HexOrder().encode(text), bytes);
        }
        try {
            return value instanceof Number && new BigDecimal(text).compareTo(new BigDecimal(value.toString())) == 0;
        } catch (NumberFormatException e) {
            return false;
        }
    }

    /** Spells values as {@code explain} did. */
    private Schema schemaOf(Snapshot snapshot, @Nullable Memo memo) {
        Schema.Builder columns = Schema.builder();
        if (memo != null) {
            columns.remember(memo.decisionsFor(snapshot));
            snapshot.orders().forEach(order -> columns.order(order.column().name()));
            for (Column key : snapshot.keyColumns()) {
                columns.key(key.name());
                if (key instanceof Column.OfTimestamp || key instanceof Column.OfDate) {
                    columns.type(key.name(), key.type().name());
                }
            }
            if (memo.timeColumn() != null) {
                columns.time(memo.timeColumn());
            }
        }
        try (RecordReader none = RecordReader.jsonLines(Input.open("", InputStream.nullInputStream()))) {
            return columns.infer(none);
        } catch (IOException e) {
            throw Failure.io(file, "read", e);
        }
    }
}
