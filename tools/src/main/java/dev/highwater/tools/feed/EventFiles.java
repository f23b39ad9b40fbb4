package dev.highwater.tools.feed;

import dev.highwater.Column;
import dev.highwater.Values;
import dev.highwater.codecs.Schema;
import dev.highwater.tools.io.Output;
import dev.highwater.tools.io.Text;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes the CSV of {@code --gaps} and of {@code --silences}, if they were asked for. */
final class EventFiles {
    private final Schema schema;
    private final @Nullable Output gaps;
    private final @Nullable Output silences;

    EventFiles(Schema schema, @Nullable Output gaps, @Nullable Output silences) {
        this.schema = schema;
        this.gaps = gaps;
        this.silences = silences;
        writeHeader(gaps, List.of("first", "last"));
        writeHeader(silences, List.of("silent", "time"));
    }

    void writeGap(Values key, long first, long last) {
        if (gaps != null) {
            write(gaps, valuesOf(key), first + "," + last);
        }
    }

    void writeSilence(Values key, boolean isSilent, long time) {
        if (silences != null) {
            write(silences, valuesOf(key), isSilent + "," + schema.formatTime(time));
        }
    }

    /** A key column that has the name of an added one is marked, as a reader would take one for the other. */
    private void writeHeader(@Nullable Output file, List<String> added) {
        write(
                file,
                column -> (added.contains(column.name().toLowerCase(Locale.ROOT)) ? "key " : "") + column.name(),
                String.join(",", added));
    }

    private Function<Column, String> valuesOf(Values key) {
        return column -> schema.formatValue(column, key.getObject(column));
    }

    private void write(@Nullable Output file, Function<Column, String> keyCell, String rest) {
        if (file != null) {
            StringBuilder line = new StringBuilder();
            for (Column column : schema.keyColumns()) {
                line.append(Text.cell(keyCell.apply(column))).append(',');
            }
            file.write(line.append(rest).append('\n').toString());
        }
    }
}
