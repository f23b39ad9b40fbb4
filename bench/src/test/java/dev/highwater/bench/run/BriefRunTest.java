package dev.highwater.bench.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.highwater.bench.Entrant;
import dev.highwater.bench.Workload;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each measurement throws if a contender passes or delivers the wrong rows. Its times are not looked at. */
class BriefRunTest {
    @TempDir
    Path scratch;

    @Test
    void throughputFillsItsTablesAndChart() throws Exception {
        Path chart = scratch.resolve("chart.svg");

        assertThat(Throughput.measure(Effort.BRIEF, chart))
                .contains(
                        "| Times the rival's speed | `hot` | `mid` | `wide` | `churn` | `symbols` | `text` | `strings` |")
                .containsPattern("\\| `Engine` \\| [\\d.,]+ \\|  \\| [\\d.,]+ \\|  \\| [\\d.,]+ \\|  \\|  \\|")
                .contains("| Bytes allocated a row | ");
        assertThat(Files.readString(chart)).contains("OrderFilter, arrays", ">strings<", "<rect x=");
    }

    @Test
    void everyPeerHasItsLine() throws Exception {
        assumeTrue(Entrant.FLINK.isAvailable(), "needs -Ppeers");

        assertThat(Peers.measure(Effort.BRIEF))
                .contains(Entrant.FLINK.label(), Entrant.OUR_FLINK.label(), Entrant.JET.label())
                .contains(Entrant.CHRONICLE.label(), Entrant.STORED.label());
    }

    @Test
    @Tag("long")
    void kafkaWorkersPassTheRowsThatTheRivalLoopDoes() throws Exception {
        assumeTrue(Entrant.FLINK.isAvailable(), "needs -Ppeers");

        assertThat(KafkaRace.measure(Effort.BRIEF).lines()).hasSize(8);
    }

    @Test
    void probesReportEveryFigure() throws Exception {
        assertThat(Latency.measure(Effort.BRIEF)).contains("| `Engine`, spinning | ");
        assertThat(MemoryPerKey.measure(Effort.BRIEF)).contains("| 40,000,000 | ");
        assertThat(Pauses.measure(Effort.BRIEF)).contains("| `OrderFilter` after `reserve` | ");
    }

    @Test
    void eachRulePassesTheSameRowsAloneAndTogether() throws Exception {
        assertThat(SharedJvm.measure(Effort.BRIEF).lines())
                .hasSize(5)
                .last()
                .asString()
                .contains("`dropTies`");
    }

    @Test
    void holdingFillsBothTables() throws Exception {
        assertThat(HoldingRace.measure(Effort.BRIEF))
                .contains("| `lines` | " + Entrant.ARBITER.label() + " | ")
                .containsPattern("\\| `wait-one` \\| [\\d.,]+ \\| ");
    }

    @Test
    void freshJvmReportsItsFirstVerdict() throws Exception {
        assertThat(FirstVerdict.measure(Effort.BRIEF)).containsPattern("takes [\\d.,]+ ms");
    }

    @Test
    void ratioEndsWithTheWorkloadAndANumber() {
        assertThat(QuickRatio.measure(Workload.named("churn"), Effort.BRIEF).lines())
                .last()
                .asString()
                .matches("churn \\d+\\.\\d\\d");
    }

    @Test
    void commandLineWritesWhatMawkDoes() throws Exception {
        assumeTrue(Files.exists(Path.of("../tools/target/highwater.jar")), "needs the packaged command line");
        assumeTrue(
                Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                        .anyMatch(directory -> Files.isExecutable(Path.of(directory, "mawk"))),
                "needs mawk");

        assertThat(FileRace.measure(Effort.BRIEF, Path.of("../tools/highwater"), scratch)
                        .lines())
                .hasSize(6);
    }

    @Test
    void onlyTheNamedPartOfThePageIsRewritten() throws Exception {
        Path page = scratch.resolve("page.md");
        Files.writeString(page, "<!-- bench/run a -->\nold\n<!-- end -->\n<!-- bench/run b -->\nkept\n<!-- end -->\n");

        MarkedPage.replace(page, "a", "new\n");

        assertThat(page)
                .hasContent("<!-- bench/run a -->\nnew\n<!-- end -->\n<!-- bench/run b -->\nkept\n<!-- end -->\n");
        assertThatIOException()
                .isThrownBy(() -> MarkedPage.replace(page, "c", ""))
                .withMessageContaining("no place");
    }
}
