package dev.highwater.tools;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FilterTest {
    @TempDir
    Path folder;

    @Test
    void samplesGiveTheirAnswers() {
        assertThat(Run.of("", "filter samples/ticks.csv --key symbol --order seq")
                        .succeeds()
                        .err())
                .isEqualTo("200 rows: 187 passed, 13 out of order; 4 keys held\n");
        assertThat(Run.of("", "filter samples/telemetry.jsonl --key device.id --order counter --reset-fall 1000")
                        .succeeds()
                        .err())
                .isEqualTo("90 rows: 85 passed, 5 out of order; 1 restart; 3 keys held\n");
    }

    @Test
    void recordsPassByteForByte() {
        String start = "\uFEFFk;\"v\"\r\n\"a\r\nb\"; 2 \r\n\r\n";

        assertThat(Run.of(start + "\"a\r\nb\";1\r\nc;1", "filter --key k --order v")
                        .succeeds()
                        .out())
                .isEqualTo(start + "c;1");
    }

    /** Long enough to reuse every input buffer, with records from a few bytes to more than a buffer. */
    @ParameterizedTest
    @ValueSource(ints = {8, 3_000, 1_200_000})
    void everyRecordLandsInExactlyOneOutput(int maxPadding) throws IOException {
        long seed = System.nanoTime();
        Random random = new Random(seed);
        StringBuilder input = new StringBuilder("k,v,pad\n");
        Map<String, StringBuilder> expected = new HashMap<>();
        Map<Integer, Integer> maxima = new HashMap<>();
        for (String name : new String[] {"passed", "dropped", "rejected"}) {
            expected.put(name, new StringBuilder(input));
        }
        for (int i = 0; input.length() < 6 << 20; i++) {
            int key = random.nextInt(50);
            int value = i - random.nextInt(60);
            String record = key + "," + value + "," + "x".repeat(random.nextInt(maxPadding)) + "\n";
            String output = "passed";
            if (random.nextInt(20) == 0) {
                record = "\n";
            } else if (random.nextInt(20) == 0) {
                record = key + ",?" + record.substring(record.lastIndexOf(','));
                output = "rejected";
            } else if (maxima.merge(key, value, Math::max) > value) {
                output = "dropped";
            }
            input.append(record);
            expected.get(output).append(record);
        }

        Run.of(
                        "",
                        "filter {} --key k --order v --type v=int -o {} --dropped {} --rejected {}",
                        file("in", input.toString()),
                        folder.resolve("passed"),
                        folder.resolve("dropped"),
                        folder.resolve("rejected"))
                .succeeds();

        for (String name : expected.keySet()) {
            assertThat(Files.readString(folder.resolve(name)).contentEquals(expected.get(name)))
                    .as("%s, seed %d", name, seed)
                    .isTrue();
        }
    }

    @Test
    void stopsAtTheFirstUnreadableRowAfterWritingThoseBefore() {
        Run run = Run.of("v\n1\n2\nthree\n4\n", "filter --order v")
                .fails(1, "stdin:4", "\"v\"", "\"three\"", "--rejected");

        assertThat(run.out()).isEqualTo("v\n1\n2\n");
    }

    @Test
    void summaryGivesTheReasonForTheFirstRejectedRow() {
        Run run = Run.of("v\n1\ntwo\nthree\n", "filter --order v --rejected {}", folder.resolve("rejected"));

        assertThat(run.succeeds().err())
                .contains("2 invalid", "first rejected: stdin:3", "\"two\"")
                .doesNotContain("three");
    }

    @Test
    void adviceForLinesOfJsonArraysWorks() {
        for (String line : new String[] {"[\"a\",7]\n", "[5, 7, \"a\"]\n"}) {
            assertThat(Run.of(line, "filter --order 1").err()).contains("JSON array", "--format jsonl");
            assertThat(Run.of(line, "filter --order 1 --format jsonl")
                            .succeeds()
                            .out())
                    .isEqualTo(line);
        }
        Run.of("[id],[name]\n1,a\n", "filter --order id").fails(2, "The columns are");
    }

    @Test
    void adviceForATornJsonLineWorks() {
        String torn = "3,\"v\":1}\n{\"k\":3,\"v\":2}\n";
        assertThat(Run.of(torn, "filter --order v").err()).contains("--format jsonl", "--rejected");

        Run run = Run.of(torn, "filter --order v --format jsonl --rejected {}", folder.resolve("rejected"));
        assertThat(run.succeeds().out()).isEqualTo("{\"k\":3,\"v\":2}\n");
    }

    @Test
    void statsAddUp() {
        Path stats = folder.resolve("stats.json");
        Run run = Run.of(
                "k,v,t\na,2,10\na,2,10\na,1,9\nb,1,10\na,x,10\n",
                "filter -q --key k --order v --ties drop --max-keys 1 --time t --time-unit s --rejected {} --stats {}",
                folder.resolve("rejected"),
                stats);

        assertThat(run.succeeds().err()).isEmpty();
        assertThat(stats).content().isEqualToIgnoringWhitespace("""
                {"rows": 5, "passed": 1, "out_of_order": 1, "duplicate": 1, "late": 0, "future": 0, "full": 1,
                 "invalid": 1, "late_kept": 1, "restarts": 0, "keys_held": 1, "keys_expired": 0,
                 "watermark": "10"}""");
    }

    @Test
    void severalFilesAreOneStream() throws IOException {
        Path zipped = folder.resolve("c.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(zipped))) {
            out.write("k,v\r\na,3\r\na,10".getBytes(UTF_8));
        }
        Path dropped = folder.resolve("dropped");

        Run run = Run.of(
                "k,v\r\na,1",
                "filter {} {} - {} --key k --order v --dropped {}",
                file("empty", ""),
                file("a", "k,v\r\na,9"),
                zipped,
                dropped);

        assertThat(run.succeeds().out()).isEqualTo("k,v\r\na,9\r\na,10");
        assertThat(dropped).content().isEqualTo("k,v\r\na,1\r\na,3\r\n");
    }

    @Test
    void typeComesFromTheFirstFileThatShowsAValue() throws IOException {
        Run run = Run.of(
                "k,v\na,9\na,10\n",
                "filter {} {} {} - --order v",
                file("a", "k,v"),
                file("b", "k,v\na,\n"),
                file("c", "k,v\n"));

        assertThat(run.succeeds().out()).isEqualTo("k,v\na,\na,9\na,10\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"v,k\n2,a\n", "k;v\na;2\n", "{\"k\":\"a\",\"v\":2}\n"})
    void headersMustMatch(String second) throws IOException {
        Run.of("", "filter {} {} --key k --order v", file("first", "k,v\na,1\n"), file("second", second))
                .fails(1, "second: the header differs", "first");
    }

    @Test
    void jsonLinesKeepTheirByteOrderMark() {
        assertThat(Run.of("\uFEFF{\"v\":2}\n{\"v\":1}\n", "filter --order v")
                        .succeeds()
                        .out())
                .isEqualTo("\uFEFF{\"v\":2}\n");
    }

    @Test
    void outputKeepsTheEncodingOfTheInput() throws IOException {
        Path in = Files.writeString(folder.resolve("in"), "\uFEFFk\tv\né\t2\né\t1\n", UTF_16LE);
        Path out = folder.resolve("out");

        Run.of("", "filter {} --key k --order v -o {}", in, out).succeeds();

        assertThat(out).hasBinaryContent("\uFEFFk\tv\né\t2\n".getBytes(UTF_16LE));
    }

    private Path file(String name, String content) throws IOException {
        return Files.writeString(folder.resolve(name), content);
    }
}
