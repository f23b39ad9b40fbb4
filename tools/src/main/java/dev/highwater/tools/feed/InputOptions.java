package dev.highwater.tools.feed;

import static dev.highwater.tools.feed.RuleOptions.ifGiven;

import dev.highwater.codecs.Input;
import dev.highwater.codecs.RecordReader;
import dev.highwater.codecs.Schema;
import dev.highwater.tools.io.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

/** The input files, and the flags that say how to read them. A picocli mixin. */
public final class InputOptions {
    enum InputFormat {
        CSV,
        TSV,
        JSONL
    }

    @Parameters(
            paramLabel = "FILE",
            description = "CSV, TSV or JSON Lines, plain or gzipped, read as one stream. Default: standard input (-).")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = "--type",
            paramLabel = "COL=TYPE",
            description = "One of boolean, byte, short, int, long, float, double, decimal, string, binary, timestamp,"
                    + " date, serial8, serial16 and serial32. By default a key is text, and an order column takes"
                    + " the type of its first value.")
    private List<String> types = new ArrayList<>();

    @Option(
            names = "--time-unit",
            paramLabel = "s|ms|us|ns",
            converter = Units.class,
            description = "The unit of a numeric time.")
    private @Nullable TimeUnit timeUnit;

    @Option(
            names = "--time-format",
            paramLabel = "PATTERN",
            description = "The form of an unusual time, as in dd/MM/yyyy.")
    private @Nullable String timeFormat;

    @Option(
            names = "--zone",
            paramLabel = "ZONE",
            converter = Zones.class,
            description = "The zone of times that state none. Default: UTC.")
    private @Nullable ZoneId zone;

    @Option(names = "--decimal-comma", description = "Read 1,234 as a fraction.")
    private boolean decimalComma;

    @Option(names = "--format", paramLabel = "csv|tsv|jsonl", description = "Detected when absent.")
    private @Nullable InputFormat format;

    @Option(
            names = "--delimiter",
            paramLabel = "C",
            converter = Delimiters.class,
            description = "One character, or \\t for a tab. Detected when absent.")
    private @Nullable Character delimiter;

    List<Path> files() {
        return files;
    }

    /** Tells the schema how values are written. */
    void describe(Schema.Builder schema) {
        if (format == InputFormat.JSONL && delimiter != null) {
            throw Failure.usage("--delimiter does not apply to --format jsonl. Leave one of them out.");
        }
        for (String type : types) {
            int equals = type.lastIndexOf('=');
            if (equals < 0) {
                throw Failure.usage("--type " + type + " names no column. Write COL=TYPE, as in --type seq=long.");
            }
            schema.type(type.substring(0, equals), type.substring(equals + 1));
        }
        ifGiven(timeUnit, schema::epochUnit);
        ifGiven(timeFormat, schema::timeFormat);
        ifGiven(zone, schema::zone);
        if (decimalComma) {
            schema.decimalComma();
        }
    }

    RecordReader reader(Input input, List<String> columns) throws IOException {
        if (delimiter != null) {
            return RecordReader.csv(input, delimiter, columns);
        }
        if (format == null) {
            return RecordReader.detect(input, columns);
        }
        return switch (format) {
            case CSV -> RecordReader.csv(input, columns);
            case TSV -> RecordReader.csv(input, '\t', columns);
            case JSONL -> RecordReader.jsonLines(input);
        };
    }

    static final class Units implements ITypeConverter<TimeUnit> {
        @Override
        public TimeUnit convert(String text) {
            return switch (text) {
                case "s" -> TimeUnit.SECONDS;
                case "ms" -> TimeUnit.MILLISECONDS;
                case "us" -> TimeUnit.MICROSECONDS;
                case "ns" -> TimeUnit.NANOSECONDS;
                default -> throw new TypeConversionException("\"" + text + "\" is not one of s, ms, us and ns.");
            };
        }
    }

    static final class Zones implements ITypeConverter<ZoneId> {
        @Override
        public ZoneId convert(String text) {
            try {
                return ZoneId.of(text);
            } catch (DateTimeException e) {
                throw new TypeConversionException(
                        "\"" + text + "\" is not a zone. Give a region or an offset, as in Europe/Paris or +01:00.");
            }
        }
    }

    static final class Delimiters implements ITypeConverter<Character> {
        @Override
        public Character convert(String text) {
            if (text.equals("\\t") || text.equals("tab")) {
                return '\t';
            }
            if (text.length() != 1) {
                throw new TypeConversionException("\"" + text + "\" is not one character. Write a tab as \\t.");
            }
            return text.charAt(0);
        }
    }
}
