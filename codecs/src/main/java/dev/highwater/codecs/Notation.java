package dev.highwater.codecs;

import dev.highwater.codecs.internal.parse.DecimalMarks;
import dev.highwater.codecs.internal.parse.NumberParser;
import java.time.ZoneId;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What the user has stated about how numbers and times are written. */
record Notation(
        @Nullable TimeUnit unit, @Nullable String pattern, ZoneId zone, boolean decimalComma, boolean rollover) {
    NumberParser newNumberParser(RecordReader reader, boolean isFractionStated) {
        // Spreadsheets write semicolons exactly where the comma is taken by numbers.
        return new NumberParser(new DecimalMarks(reader.delimiter() == ';', decimalComma, isFractionStated));
    }
}
