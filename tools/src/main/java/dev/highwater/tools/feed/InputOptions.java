package dev.highwater.tools.feed;

import dev.highwater.codecs.RecordReader;
import dev.highwater.codecs.Schema;
import dev.highwater.tools.io.Console;
import dev.highwater.tools.io.Failure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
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

    enum Missing {
        PASS,
        DROP,
        JUDGE
    }

    @Parameters(
            paramLabel = "FILE",
            description =
                    "CSV, TSV or JSON Lines, plain or compressed, read as one stream. Default: standard input (-).")
    private List<Path> files = new ArrayList<>();

    @Mixin
    private final ValueOptions values = new ValueOptions();

    @Option(names = "--format", paramLabel = "csv|tsv|jsonl", description = "Detected when absent.")
    private @Nullable InputFormat format;

    @Option(
            names = "--delimiter",
            paramLabel = "C",
            converter = Delimiters.class,
            description = "One character, or \\t for a tab. Detected when absent.")
    private @Nullable Character delimiter;

    @Option(names = "--no-header", description = "The CSV has no header. Name its columns by number, from 1.")
    private boolean noHeader;

    @Option(names = "--columns", paramLabel = "A,B", description = "The CSV has no header, and these are its columns.")
    private List<String> names = new ArrayList<>();

    @Option(names = "--comment", paramLabel = "TEXT", description = "A line that starts with this is no row.")
    private @Nullable String comment;

    @Option(names = "--null", paramLabel = "TEXT", description = "A value that stands for null. May be repeated.")
    private List<String> nullMarkers = new ArrayList<>();

    @Option(
            names = "--missing",
            paramLabel = "pass|drop|judge",
            description = "What to do with a row that lacks a key or order value. Default: judge it, as null.")
    private @Nullable Missing missing;

    @Option(
            names = "--restart-when",
            paramLabel = "COL=VALUE",
            description = "Forget a row's key before judging it, if it has this value. May be repeated.")
    private List<String> restarts = new ArrayList<>();

    @Option(names = "--strict", description = "Stop at a doubt, with exit status 1.")
    private boolean strict;

    /** Null if the user has not said. */
    @Nullable
    Missing missing() {
        return missing;
    }

    boolean hasRestarts() {
        return !restarts.isEmpty();
    }

    /** Whether the user has said how to read this column's values. */
    boolean statesTypeOf(String column) {
        Schema.Builder stated = Schema.builder();
        values.describe(stated);
        return stated.names().stream().anyMatch(name -> name.strip().equalsIgnoreCase(column.strip()));
    }

    /** Says that a result is probably not what was meant. Any thread. */
    void doubt(Console console, String message) {
        if (strict) {
            throw Failure.of(message);
        }
        console.tell("highwater: " + message);
    }

    List<Path> files() {
        return files;
    }

    /** Tells the schema how values are written. */
    void describe(Schema.Builder schema) {
        if (format == InputFormat.JSONL && delimiter != null) {
            throw Failure.usage("--delimiter does not apply to --format jsonl. Leave one of them out.");
        }
        values.describe(schema);
        for (String restart : restarts) {
            int equals = restart.indexOf('=');
            if (equals < 1 || equals == restart.length() - 1) {
                throw Failure.usage("--restart-when " + restart + " needs a column and a value, as in type=BIRTH.");
            }
            schema.restartWhen(restart.substring(0, equals), restart.substring(equals + 1));
        }
    }

    /** Opens the readers of one run. */
    RecordReader.Builder readers(Console console) {
        RecordReader.Builder readers = RecordReader.builder().onDoubt(message -> doubt(console, message));
        if (delimiter != null || format == InputFormat.TSV) {
            readers.delimiter(delimiter == null ? '\t' : delimiter);
        } else if (format == InputFormat.CSV) {
            readers.csv();
        } else if (format == InputFormat.JSONL) {
            readers.jsonLines();
        }
        if (noHeader || !names.isEmpty()) {
            readers.columns(RuleOptions.split(names));
        }
        RuleOptions.ifGiven(comment, readers::comment);
        nullMarkers.forEach(readers::nullMarker);
        return readers;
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
