package dev.highwater.tools;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The forms of files and of rows, and the doubts about them. */
class FormsTest {
    private static final String MESSAGES = """
            {"type":"subscribed"}
            {"k":"A","n":11,"at":1}
            null
            {"k":"A","n":10,"at":2}
            {"k":"A","type":"status"}
            """;

    @TempDir
    Path folder;

    @Test
    void headerlessFilesAreOneStream() throws IOException {
        Path first = Files.writeString(folder.resolve("first"), "# one\na;2\nb;NULL");
        Path second = Files.writeString(folder.resolve("second"), "# two\na;1\nb;1\n");
        for (String columns : new String[] {"--no-header --key 1 --order 2", "--columns k,n --key k --order n"}) {
            Run run = Run.of("", "filter {} {} --comment # --null NULL --strict " + columns, first, second);
            assertThat(run.succeeds().out()).isEqualTo("# one\na;2\nb;NULL\n# two\nb;1\n");
        }
    }

    @Test
    void doubtIsOneLineForTheWholeRunOrEndsAStrictOne() throws IOException {
        Path file = Files.writeString(folder.resolve("in"), "1.5,0\n1.6,0\n");
        Path out = folder.resolve("out");
        Run run = Run.of("", "filter {} {} --order 0 -q", file, file).succeeds();
        assertThat(run.err().lines()).singleElement().asString().contains("--no-header");
        Run.of("", "filter {} --order 0 --strict -o {}", file, out).fails(1, "--no-header");
        assertThat(out).doesNotExist();
    }

    @Test
    void rowsThatLackValuesPassOrDropUnjudged() throws IOException {
        Path dropped = folder.resolve("dropped");
        Path stats = folder.resolve("stats");
        String command = " --key k --order n --time at --time-unit s --strict --missing ";
        Run passing = Run.of(MESSAGES, "filter" + command + "pass").succeeds();
        assertThat(passing.out()).isEqualTo(MESSAGES.replace("{\"k\":\"A\",\"n\":10,\"at\":2}\n", ""));
        assertThat(passing.err()).startsWith("5 rows: 1 passed, 1 out of order, 3 missing a value;");

        Run dropping = Run.of(MESSAGES, "filter" + command + "drop --dropped {} --stats {}", dropped, stats);
        assertThat(dropping.succeeds().out()).isEqualTo("{\"k\":\"A\",\"n\":11,\"at\":1}\n");
        assertThat(Files.readString(dropped)).isEqualTo(MESSAGES.replace(dropping.out(), ""));
        assertThat(Files.readString(stats)).contains("\"rows\": 5", "\"missing\": 3");

        assertThat(Run.of(MESSAGES, "explain" + command + "pass").verdicts())
                .containsExactly("missing", "pass", "missing", "out_of_order", "missing");
    }

    @Test
    void droppingARowThatLacksTheOrderIsDoubtedUntilTheUserSays() {
        String input = "k,n\na,1\na,\na,\n";
        Run doubted = Run.of(input, "filter --key k --order n -q").succeeds();
        assertThat(doubted.err().lines()).singleElement().asString().contains("--missing");
        Run.of(input, "filter --key k --order n --strict").fails(1, "--missing");
        assertThat(Run.of(input, "filter --key k --order n --strict --missing judge")
                        .succeeds()
                        .out())
                .isEqualTo(doubted.out());
    }

    @Test
    void textOrderThatLosesAHigherNumberIsDoubtedUntilTheUserSays() {
        String input = "f\nbin.99\nbin.98\nbin.100\nbin.101\n";
        Run.of(input, "filter --order f --strict").fails(1, "\"bin.100\"", "natural");
        Run.of(input, "filter --order f --strict --type F=string").succeeds();
        Run.of("f\nbin.100\nbin.99\n", "filter --order f:desc --strict").succeeds();
        Run.of("f\npear\napple\n", "filter --order f --strict").succeeds();
    }

    @Test
    void announcedRestartForgetsItsOwnKeyAlone() {
        String input = "k,is,n\na,DATA,5\nb,DATA,5\na,BIRTH,x\na,DATA,4\na,BIRTH,1\nb,DATA,2\na,DATA,0\na,DATA,2\n";
        assertThat(Run.of(input, "explain --key k --order n --restart-when is=BIRTH")
                        .verdicts())
                .containsExactly(
                        "pass", "pass", "invalid", "out_of_order", "pass", "out_of_order", "out_of_order", "pass");
        Run.of(input, "filter --order n --restart-when is").fails(2, "type=BIRTH");
        Run.of(input, "filter --order n --restart-when was=BIRTH").fails(2, "no column \"was\"");
    }

    @Test
    void controlMessageCanAnnounceARestartIfItsKeyIsReadable() {
        String input = "k,is,n,t\n7,DATA,5,1\n7,RESET,,\n7,DATA,1,2\nx,RESET,,\n,RESET,,\n7,DATA,0,3\n";
        Run run = Run.of(
                input,
                "explain --key k --type k=int --order n --time t --time-unit s --missing drop --restart-when is=RESET");
        assertThat(run.verdicts()).containsExactly("pass", "missing", "pass", "invalid", "missing", "out_of_order");
        assertThat(run.out()).contains("\"\"x\"\"");
    }

    @Test
    void rowsThatLackValuesAreCountedOnlyWhenAskedFor() {
        String input = "k,n\na,1\na,\n";
        assertThat(Run.of(input, "filter --order n -o /dev/null --stats - --missing judge")
                        .out())
                .contains("invalid")
                .doesNotContain("missing");
        assertThat(Run.of(input, "profile --order n --strict").succeeds().out()).contains("2 rows");
        assertThat(Run.of(input, "profile --order n --missing pass").succeeds().out())
                .contains("2 rows")
                .containsPattern("missing +1 ");
    }

    @Test
    void explainNamesFlagsAndNotTheLibrarysOptions() {
        assertThat(Run.of("k,n\n# note\na,1\n", "explain --order n").succeeds().out())
                .contains("--comment");
    }
}
