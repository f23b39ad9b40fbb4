package dev.highwater.tools.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Real feeds, which are under their own licences and are kept beside the checkout. */
class PublicFeedsTest {
    private static final Path DATA = Path.of("../../shared/data");

    @BeforeEach
    void needsTheData() {
        assumeTrue(Files.isDirectory(DATA), "the public data sets are not beside this checkout");
    }

    @Test
    void phonesAreAtWorst4544MillisecondsLate() {
        String report = Profiles.of(
                "",
                "{} --key S.Device.ID --order S.Message.ID --time S.Client.Detection.Time",
                DATA.resolve("joanneum-d-1.csv"));

        assertThat(Profiles.row(report, "Lateness", "100%")).containsExactly("4,544 ms", "0");
        assertThat(Profiles.row(report, "Lateness", "50%")).containsExactly("0", "1,544");
        assertThat(Profiles.number(report, "Verdicts", "out_of_order")).isEqualTo(7);
        assertThat(Profiles.section(report, "Signs"))
                .as("the headings of the signs")
                .filteredOn(line -> line.matches("  \\S.*"))
                .containsExactly("  Gaps");
        assertThat(Profiles.prose(report))
                .contains("skips 5 numbers in 5 gaps, first at row 87, key \"dev_10\". Of those, 5 came later.");
        assertThat(Profiles.command(report)).endsWith("--lateness 5s").doesNotContain("--expiry");
        assertThat(Profiles.kept("", report)).hasSize(9_593);
    }

    @Test
    void machineClockStepsBackOnce() {
        String report =
                Profiles.of("", "{} --order timestamp --time timestamp", DATA.resolve("nab-machine-temperature.csv"));

        assertThat(Profiles.prose(report)).contains("goes back by up to 55 min and runs on from there: 1 time");
    }

    @Test
    void framesThatAreNewestFirstAreAllKept() {
        String report = Profiles.of(
                "", "{} --key DevEUI --order Sequence --time {}", DATA.resolve("lorawan-gouter.csv"), "Date Time");

        assertThat(Profiles.kept("", report)).hasSize(8_708);
    }

    @Test
    void framesHeardByTwoGatewaysAreTies() {
        String report = Profiles.of("", "{} --key DevEUI --order Sequence:desc", DATA.resolve("lorawan-gouter.csv"));

        assertThat(report).contains("335 rows equal to the key's maximum");
    }
}
