package dev.highwater.tools.feed;

import dev.highwater.codecs.Input;
import dev.highwater.codecs.RecordReader;
import dev.highwater.codecs.Schema;
import dev.highwater.tools.io.Failure;
import java.io.IOException;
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

    @Parameters(
            paramLabel = "FILE",
            description = "CSV, TSV or JSON Lines, plain or gzipped, read as one stream. Default: standard input (-).")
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

    List<Path> files() {
        return files;
    }

    /** Tells the schema how values are written. */
    void describe(Schema.Builder schema) {
        if (format == InputFormat.JSONL && delimiter != null) {
            throw Failure.usage("--delimiter does not apply to --format jsonl. Leave one of them out.");
        }
        values.describe(schema);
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
