package dev.highwater.codecs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.codecs.internal.parse.DecimalMarks;
import dev.highwater.codecs.internal.parse.EpochParser;
import dev.highwater.codecs.internal.parse.NumberParser;
import dev.highwater.codecs.internal.parse.PatternParser;
import dev.highwater.codecs.internal.parse.TextTimeParser;
import dev.highwater.codecs.internal.parse.TextTimeParser.DateOrder;
import dev.highwater.codecs.internal.parse.TimeParser;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Random;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeParserTest {
    private static String read(TimeParser parser, String text) {
        String problem = parser.parse(Inputs.cell(text));
        return problem != null
                ? problem
                : Instant.ofEpochSecond(parser.epochSecond, parser.nano).toString();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2024-03-01T12:00:00Z                          | 2024-03-01T12:00:00Z
            2024-03-01 12:00:00.5                         | 2024-03-01T12:00:00.500Z
            2024-03-01t12:00:00,123456789z                | 2024-03-01T12:00:00.123456789Z
            2024-03-01T12:00:00+01:00                     | 2024-03-01T11:00:00Z
            2024-03-01T12:00:00.690+0100                  | 2024-03-01T11:00:00.690Z
            2024-03-01 12:00:00-03                        | 2024-03-01T15:00:00Z
            2024-03-01 12:00:00 -0330                     | 2024-03-01T15:30:00Z
            2024-03-01 12:00:00 UTC                       | 2024-03-01T12:00:00Z
            2024-03-01T12:00+01:00[Europe/Paris]          | 2024-03-01T11:00:00Z
            2024-03-01 12:00:00.5 +0000 UTC               | 2024-03-01T12:00:00.500Z
            2024-07-01 12:00:00 +0100 BST                 | 2024-07-01T11:00:00Z
            2024-03-01 12:00:00 -0300 -03                 | 2024-03-01T15:00:00Z
            2024-03-01 12:00 -05:00 America/New_York      | 2024-03-01T17:00:00Z
            2024-03-01 12:00 GMT+0100 (Central European)  | 2024-03-01T11:00:00Z
            2024-03-01 01:00 +0100 PM                     | is not a time in a known form.
            2024-03-01 12:00 UTC CET                      | is not a time in a known form.
            2024-02-29                                    | 2024-02-29T00:00:00Z
            2024/3/1 9:05                                 | 2024-03-01T09:05:00Z
            20240301-12:00:00.123                         | 2024-03-01T12:00:00.123Z
            20240301T120005Z                              | 2024-03-01T12:00:05Z
            2016-12-31T23:59:60.5Z                        | 2016-12-31T23:59:59.999999999Z
            23/01/2024 18:13                              | 2024-01-23T18:13:00Z
            5.1.2024, 12:30:00 AM                         | 2024-01-05T00:30:00Z
            5/1/2024 1:30 pm                              | 2024-01-05T13:30:00Z
            31/02/2024                                    | is not a date.
            1900-02-29                                    | is not a date.
            2024-13-01                                    | is not a date.
            2024-03-01T24:00                              | is not a time of day.
            2024-03-01 13:00 PM                           | is not a time of day.
            2024-03-01T12:00:00.1234567891                | is not a time in a known form.
            2024-03-01T12:00:00+19:00                     | is not a time in a known form.
            2024-03-01 12:00:00 EST                       | names its zone by an abbreviation
            20240301-0001                                 | is not a time in a known form.
            5/1/24                                        | is not a time in a known form.
            """)
    void readsText(String text, String expected) {
        TimeParser parser = new TextTimeParser(DateOrder.DAY_FIRST, ZoneOffset.UTC);
        assertThat(read(parser, text)).startsWith(expected);
        assertThat(read(parser, text)).as("from the kept prefix").startsWith(expected);
    }

    @Test
    void agreesWithTheJdkOnRandomWalksAcrossClockChanges() {
        Random random = Inputs.seeded();
        for (int round = 0; round < 100; round++) {
            LocalDateTime time = round % 2 == 0
                    ? LocalDateTime.of(2024, round % 4 == 0 ? 3 : 10, round % 4 == 0 ? 31 : 27, 2, 0)
                    : LocalDateTime.of(1 + random.nextInt(9990), 1, 1, 0, 0).plusHours(random.nextInt(9000));
            StringJoiner lines = new StringJoiner("\n");
            for (int i = 0; i < 50; i++) {
                time = time.plusSeconds(random.nextInt(-40, 40) * (random.nextBoolean() ? 1L : 60L));
                ZoneOffset offset = ZoneOffset.ofTotalSeconds(900 * random.nextInt(-8, 8));
                lines.add(time.withNano(random.nextInt(2) * random.nextInt(1_000_000_000))
                        + (random.nextBoolean() ? "" : offset.toString()));
            }
            ValuesFuzzer.fuzzerTestOneInput(lines.toString().getBytes(UTF_8));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Europe/London    | 2024-07-01 12:00 BST  | 2024-07-01T11:00:00Z
            Europe/London    | 2024-10-27 01:30 BST  | 2024-10-27T00:30:00Z
            Europe/London    | 2024-10-27 01:30 GMT  | 2024-10-27T01:30:00Z
            America/New_York | 2024-11-03 01:30 EDT  | 2024-11-03T05:30:00Z
            America/New_York | 2024-11-03 01:30 EST  | 2024-11-03T06:30:00Z
            Asia/Kolkata     | 2024-07-01 12:00 IST  | 2024-07-01T06:30:00Z
            Europe/Dublin    | 2024-07-01 12:00 IST  | 2024-07-01T11:00:00Z
            Asia/Tokyo       | 2024-07-01 12:00 UTC  | 2024-07-01T12:00:00Z
            America/New_York | 2024-07-01 12:00 EST  | names standard time, which America/New_York did not keep
            America/New_York | 2024-03-10 02:30 EDT  | never happened
            America/New_York | 2024-07-01 12:00 CEST | names its zone by an abbreviation
            Z                | 2024-07-01 12:00 BST  | names its zone by an abbreviation
            Europe/London    | 12:00 BST             | 1970-01-01T11:00:00Z
            America/New_York | 12:00 EST             | 1970-01-01T17:00:00Z
            """)
    void abbreviationIsReadOnlyInTheStatedZone(ZoneId zone, String text, String expected) {
        boolean hasDate = text.startsWith("2024");
        assertThat(read(new TextTimeParser(hasDate ? DateOrder.UNKNOWN : DateOrder.NO_DATE, zone), text))
                .startsWith(expected);
        assertThat(read(new PatternParser(hasDate ? "yyyy-MM-dd HH:mm z" : "HH:mm z", zone), text))
                .startsWith(expected);
    }

    @Test
    void localTimeThatNamesNoSingleInstantIsRefused() {
        TimeParser parser = new TextTimeParser(DateOrder.UNKNOWN, ZoneId.of("Europe/Paris"));
        assertThat(read(parser, "2024-10-27 01:59:59")).isEqualTo("2024-10-26T23:59:59Z");
        assertThat(read(parser, "2024-10-27 02:00:00")).startsWith("happened twice in Europe/Paris");
        assertThat(read(parser, "2024-10-27 03:00:00")).isEqualTo("2024-10-27T02:00:00Z");
        assertThat(read(parser, "2024-03-31 02:30:00")).startsWith("never happened");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SECONDS      | 1709294400.123456789 | 2024-03-01T12:00:00.123456789Z
            SECONDS      | 0.30000000000000004  | 1970-01-01T00:00:00.300Z
            SECONDS      | -0.5                 | 1969-12-31T23:59:59.500Z
            MILLISECONDS | 1.7092944E12         | 2024-03-01T12:00:00Z
            MICROSECONDS | -1                   | 1969-12-31T23:59:59.999999Z
            NANOSECONDS  | 1709294400123456789  | 2024-03-01T12:00:00.123456789Z
            NANOSECONDS  | 1e19                 | is too far from 1970 to be a time in nanoseconds.
            """)
    void readsEpochNumbers(TimeUnit unit, String text, String expected) {
        assertThat(read(new EpochParser(new NumberParser(new DecimalMarks(false, false, false)), unit, false), text))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            dd/MM/yyyy               | 01/02/2024                 | 2024-01-31T23:00:00Z
            M/d/uu h:mm a            | 1/2/24 3:04 pm             | 2024-01-02T14:04:00Z
            dd/MMM/yyyy:HH:mm:ss Z   | 01/MAR/2024:12:00:00 -0500 | 2024-03-01T17:00:00Z
            yyyyMMddHHmmss VV        | 20240301120000 Asia/Tokyo  | 2024-03-01T03:00:00Z
            HH:mm:ss.SSS             | 09:30:00.250               | 1970-01-01T08:30:00.250Z
            yy-MM-dd XX              | 99-01-01 Z                 | 2099-01-01T00:00:00Z
            EEE MMM ppd HH:mm        | Sun Feb 29 09:30           | 2000-02-29T09:30:00Z
            DDD HH:mm XX             | 032 09:30 +0100            | 2000-02-01T08:30:00Z
            yyyy-MM-dd HH:mm XX z    | 2024-07-01 12:00 +0530 IST | 2024-07-01T06:30:00Z
            yyyy-MM-dd HH:mm zzzz    | 2024-11-03 01:30 Pacific Standard Time | 2024-11-03T09:30:00Z
            yyyy-MM-dd HH:mm z       | 2024-07-01 12:00 Asia/Tokyo | 2024-07-01T03:00:00Z
            'z' z yyyy-MM-dd HH:mm   | z CEST 2024-07-01 12:00    | 2024-07-01T10:00:00Z
            yyyy-MM-dd HH:mm[ z]     | 2024-07-01 12:00           | 2024-07-01T10:00:00Z
            dd/MM/yyyy               | 31/02/2024                 | is not a time in the format "dd/MM/yyyy".
            """)
    void readsAStatedPattern(String pattern, String text, String expected) {
        assertThat(read(new PatternParser(pattern, ZoneId.of("Europe/Paris")), text))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "yyyy-MM-dd hh:mm",
                "YYYY-MM-DD",
                "dd/mm/yyyy",
                "MMM HH:mm",
                "YYYY-MM-dd",
                "MM-DD",
                "%Y-%m-%d",
                "yyyy-MM-ddTHH",
                ""
            })
    void refusesAPatternThatWouldLosePartOfTheTime(String pattern) {
        assertThatThrownBy(() -> Schema.builder().timeFormat(pattern))
                .isInstanceOf(SchemaException.class)
                .hasMessageContaining("DateTimeFormatter");
    }
}
