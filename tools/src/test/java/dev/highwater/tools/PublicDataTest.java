package dev.highwater.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real feeds, which are under their own licences and are kept beside the checkout. */
class PublicDataTest {
    private static final Path DATA = Path.of("../../shared/data");

    @BeforeEach
    void needsTheData() {
        assumeTrue(Files.isDirectory(DATA), "the public data sets are not beside this checkout");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            joanneum-d-1.csv | 9600 | 7 | out_of_order | --key S.Device.ID --order S.Message.ID
            joanneum-d-1.csv | 9600 | 421 | late | --key S.Device.ID --order S.Message.ID \
                    --time S.Client.Detection.Time --lateness 100ms --late drop
            binance-futures.jsonl | 1535 | 8 | out_of_order | --key data.s --order data.E --time data.E --expiry 1m
            lorawan-gouter.csv | 8708 | 335 | duplicate | --key DevEUI --order Sequence:desc --ties drop
            lorawan-gouter.csv | 8708 | 103 | out_of_order | --key DevEUI --order Sequence:desc,RSSI:desc
            nab-machine-temperature.csv | 22695 | 11 | out_of_order | --order timestamp --time timestamp --expiry 1h
            """)
    void feedGivesItsKnownAnswer(String file, int rows, int count, String verdict, String flags) {
        assertThat(Run.of("", "explain {} " + flags, DATA.resolve(file)).verdicts())
                .hasSize(rows)
                .doesNotContain("invalid")
                .filteredOn(verdict::equals)
                .hasSize(count);
    }

    @Test
    void joanneumIsSortedAsAStableSortWould() throws IOException {
        Path file = DATA.resolve("joanneum-d-1.csv");
        List<String> lines = Files.readAllLines(file);
        int time = List.of(lines.get(0).split(";", -1)).indexOf("\"S.Client.Detection.Time\"");
        lines.subList(1, lines.size())
                .sort(Comparator.comparingLong(line -> Long.parseLong(line.split(";", -1)[time])));

        Run run = Run.of("", "filter {} --time S.Client.Detection.Time --lateness 5s --sort", file)
                .succeeds();

        assertThat(run.out().lines().toList()).isEqualTo(lines);
    }

    @Test
    void dropsExactlyTheRowsThatTheJoanneumAuthorsMarked() throws IOException {
        Path file = DATA.resolve("joanneum-d-1.csv");
        List<String> lines = Files.readAllLines(file);
        int mark = List.of(lines.get(0).split(";", -1)).indexOf("\"A.ooo.Event.Sent.Time\"");
        List<String> unmarked = lines.stream()
                .filter(line -> !line.split(";", -1)[mark].equals("1"))
                .toList();

        Run run = Run.of("", "filter {} --order S.Client.Detection.Time", file).succeeds();

        assertThat(run.out().lines().toList()).hasSize(lines.size() - 1544).isEqualTo(unmarked);
    }
}
