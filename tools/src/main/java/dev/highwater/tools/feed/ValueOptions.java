package dev.highwater.tools.feed;

import static dev.highwater.tools.feed.RuleOptions.ifGiven;

import dev.highwater.codecs.Schema;
import dev.highwater.codecs.SchemaException;
import dev.highwater.codecs.internal.scan.ColumnNames;
import dev.highwater.tools.io.Failure;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The flags that say how values are written. A picocli mixin. */
final class ValueOptions {
    @Option(
            names = "--type",
            paramLabel = "COL=TYPE",
            description = "One of boolean, byte, short, int, long, float, double, decimal, string, natural, hex,"
                    + " binary, timestamp, date, serial8, serial16 and serial32. By default a key is text, and"
                    + " an order column takes the type of its first value.")
    private List<String> types = new ArrayList<>();

    @Option(
            names = "--rank",
            paramLabel = "COL=A,B",
            description = "All the values of a column, lowest first. May be repeated.")
    private List<String> rankings = new ArrayList<>();

    @Option(
            names = "--time-unit",
            paramLabel = "s|ms|us|ns",
            converter = Units.class,
            description = "The unit of a numeric time.")
    private @Nullable TimeUnit timeUnit;

    @Option(
            names = "--time-format",
            paramLabel = "[COL=]PATTERN",
            description = "The form of an unusual time, as in dd/MM/yyyy. May be repeated for single columns.")
    private List<String> timeFormats = new ArrayList<>();

    @Option(
            names = "--rollover",
            description = "Follow times of day past midnight, and dates with no year past New Year.")
    private boolean rollover;

    @Option(
            names = "--zone",
            paramLabel = "ZONE",
            converter = Zones.class,
            description = "The zone of times that state none, or only an abbreviation. Default: UTC.")
    private @Nullable ZoneId zone;

    @Option(names = "--decimal-comma", description = "Read 1,234 as a fraction.")
    private boolean decimalComma;

    void describe(Schema.Builder schema) {
        for (String type : types) {
            int equals = type.lastIndexOf('=');
            if (equals < 0) {
                throw Failure.usage("--type " + type + " names no column. Write COL=TYPE, as in --type seq=long.");
            }
            schema.type(type.substring(0, equals), type.substring(equals + 1));
        }
        for (String ranking : rankings) {
            int equals = Math.max(endOfKnownColumn(ranking, schema.names()), ranking.indexOf('='));
            if (equals < 1) {
                throw Failure.usage(
                        "--rank " + ranking + " names no column. Write COL=A,B, as in --rank status=sent,read.");
            }
            schema.rank(ranking.substring(0, equals), RuleOptions.split(List.of(ranking.substring(equals + 1))));
        }
        ifGiven(timeUnit, schema::epochUnit);
        describeFormats(schema);
        ifGiven(zone, schema::zone);
        if (decimalComma) {
            schema.decimalComma();
        }
        if (rollover) {
            schema.rollover();
        }
    }

    private void describeFormats(Schema.Builder schema) {
        int general = 0;
        for (String format : timeFormats) {
            int equals = endOfColumn(format, schema.names());
            if (equals > 0) {
                schema.timeFormat(format.substring(0, equals), format.substring(equals + 1));
            } else if (++general == 1) {
                schema.timeFormat(format);
            } else {
                throw Failure.usage("only one --time-format may name no column. Write the others as COL=PATTERN.");
            }
        }
    }

    /** A pattern may hold an equals sign too, so one ends a column only after a known name, or in what is no pattern. */
    private static int endOfColumn(String format, List<String> columns) {
        int known = endOfKnownColumn(format, columns);
        if (known >= 0) {
            return known;
        }
        try {
            Schema.builder().timeFormat(format);
            return -1;
        } catch (SchemaException noPattern) {
            return format.indexOf('=');
        }
    }

    /** Where an equals sign follows the name of one of these columns, which may hold one itself; or -1. */
    private static int endOfKnownColumn(String text, List<String> columns) {
        int equals = text.indexOf('=');
        while (equals >= 0
                && ColumnNames.matches(text.substring(0, equals), columns).isEmpty()) {
            equals = text.indexOf('=', equals + 1);
        }
        return equals;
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
}
