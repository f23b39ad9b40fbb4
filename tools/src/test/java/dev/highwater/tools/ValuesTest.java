package dev.highwater.tools;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rankings and times that start over, in a run and from one run to the next, and the doubts about values. */
class ValuesTest {
    private static final String RANKED = " --key id --order file,status,at --type id=hex --type file=natural"
            + " --rank status=sent,read --rollover";

    @TempDir
    Path folder;

    private Path state;

    @BeforeEach
    void nameTheState() {
        state = folder.resolve("feed.state");
    }

    /** The fixture was saved after "0x0a,bin.09,read,23:59:58" and "b,bin.1,sent,0:00:02". Never regenerate it. */
    @Test
    void rankedStateOpensAndShowsItsValues() {
        String saved = "src/test/resources/ranked.state";
        String rows = "id,file,status,at\nA,bin.09,sent,0:00:03\nA,bin.09,read,0:00:04\nB,bin.1,sent,23:59:59\n";

        Run run = Run.of(rows, "explain --from-state " + saved + RANKED);

        assertThat(run.verdicts()).containsExactly("out_of_order", "pass", "out_of_order");
        assertThat(run.out()).contains("A,bin.09|read|23:59:58,status,bin.09|sent|00:00:03+1d,");
        assertThat(Run.of("", "state {} --key 0x0b", saved).succeeds().out())
                .contains("ranking:    \"file\" has the type natural\n")
                .endsWith("\nB,bin.1,sent,00:00:02+1d\n");
    }

    @Test
    void stateRefusesAChangedRanking() {
        String rows = "k,v\n1,a\n";
        String command = "filter --key k --order v --state {} ";
        Run.of(rows, command + "--type k=binary --rank v=a,b", state).succeeds();

        Run.of(rows, command + "--type k=binary --rank v=b,a", state).fails(1, "feed.state", "\"b\", \"a\"");
        Run.of(rows, command + "--type k=hex --rank v=a,b", state).fails(1, "the type hex");
        Run.of(rows, command + "--type k=binary", state).succeeds();
    }

    @Test
    void rolloverRunsOnAcrossFilesAndStates() throws IOException {
        Path first = Files.writeString(folder.resolve("first"), "t\n23:00\n");
        Path second = Files.writeString(folder.resolve("second"), "t\n01:00\n12:00\n");
        String command = " --order t --time t --strict --state {}";

        assertThat(Run.of("", "filter {} {} --rollover" + command, first, second, state)
                        .succeeds()
                        .out())
                .isEqualTo("t\n23:00\n01:00\n12:00\n");
        Run.of("t\n", "filter --rollover" + command, state).succeeds();
        assertThat(Run.of("t\n11:00\n22:00\n02:00\n", "filter" + command, state)
                        .succeeds()
                        .out())
                .isEqualTo("t\n22:00\n02:00\n");
        assertThat(Run.of("", "state {}", state).out()).contains("watermark:  02:00:00+2d");
    }

    @Test
    void rolloverCanBeAddedToAState() {
        Run.of("t\n23:00\n", "filter --order t --state {}", state).succeeds();

        assertThat(Run.of("t\n01:00\n", "filter --order t --rollover --state {}", state)
                        .succeeds()
                        .out())
                .isEqualTo("t\n01:00\n");
    }

    @Test
    void clockStartsOnTheDayOfItsEventTime() {
        Run run =
                Run.of("t,rx\n23:59:59,00:00:01\n", "explain --order t --time t --clock rx --max-ahead 1m --rollover");

        assertThat(run.verdicts()).containsExactly("pass");
    }

    @Test
    void clockWithNoDateCannotBoundADatedTime() {
        Run.of("t,rx\n2024-03-01 12:00,12:00\n", "filter --order t --time t --clock rx --max-ahead 1m")
                .fails(2, "\"rx\" lacks part of the date");
    }

    @Test
    void fallAtMidnightIsDoubtedOnlyWhereItCostsARow() {
        String rows = "k,n,t\na,1,23:59\nb,2,00:01\nb,3,00:02\n";

        assertThat(Run.of(rows, "filter --order t -q").succeeds().err().lines())
                .singleElement()
                .asString()
                .contains("--rollover");
        Run.of(rows, "filter --order n --time t --strict").fails(1, "--rollover");
        Run.of(rows, "filter --key k --order t --strict").succeeds();
        Run.of("t\n12-31\n01-01\n", "filter --order t --time-format t=MM-dd --strict")
                .fails(1, "New Year");
    }

    @Test
    void roundedNumbersAreDoubtedInEveryRole() {
        String rows = "a,n\n1.70929E+12,1\n";

        Run.of(rows, "filter --order a --strict").fails(1, "stdin:2", "rounded", "--type a=decimal");
        Run.of(rows, "filter --order n --time a --strict").fails(1, "rounded", "--type a=decimal");
        Run.of(rows, "filter --order n --key a --strict").fails(1, "rounded", "--type a=string");
        Run.of(rows, "filter --order a --time a --type a=decimal --strict").succeeds();
        Run.of(rows, "filter --order n --key a --type a=string --strict").succeeds();
        Run.of("a\n1.5E+03\n1.709294400123E+12\n", "filter --order a --strict").succeeds();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"2024-03-01,3236-01-12", "1709294400.5,18446744073709551615", "1709294400000,253402300799000"})
    void timeTooLateToHoldIsFuture(String times) {
        String[] time = times.split(",", -1);
        String rows = "t,rx\n" + time[0] + "," + time[0] + "\n" + time[1] + "," + time[0] + "\n";

        Run run = Run.of(rows, "explain --order t --time t --clock rx --max-ahead 1h");

        assertThat(run.verdicts()).containsExactly("pass", "future");
        assertThat(run.out()).endsWith(",the time is too far ahead of the clock\n");
        Run.of(rows, "filter --order t --time t").fails(1, "stdin:3");
    }

    @Test
    void textOrderThatLosesAHigherHexadecimalIsDoubted() {
        Run.of("id\n0xff\n0x100\n", "filter --order id --strict").fails(1, "\"0x100\"", "hex to rank");
        Run.of("id\n0/FFA0\n0/10028\n", "filter --order id --strict").fails(1, "COL=hex to rank");
        Run.of("id\n7-9\n7-10\n", "filter --order id --strict").fails(1, "COL=natural to rank");
        Run.of("id\nff\n0fe\n", "filter --order id --strict").succeeds();
    }

    @ParameterizedTest
    @ValueSource(strings = {"#DIV/0!", "#NAME?", "#VALUE!", "#N/A", "\\N", "-inf", "Infinity"})
    void placeholderDoesNotMakeNumbersText(String first) {
        assertThat(Run.of("n\n" + first + "\n9\n10\n", "explain --order n").verdicts())
                .containsExactly("invalid", "pass", "pass");
    }

    @Test
    void rankedColumnAndItsValuesMayHoldAnEqualsSign() {
        assertThat(Run.of("a=b\ny\nx=1\n", "explain --order a=b --rank a=b=x=1,y")
                        .verdicts())
                .containsExactly("pass", "out_of_order");
    }

    @Test
    void patternMayHoldAnEqualsSign() {
        assertThat(Run.of("t\n2024=03=01\n", "explain --order t --time-format yyyy=MM=dd")
                        .out())
                .contains("2024-03-01T");
        Run.of("t\n1\n", "filter --order t --time-format when=HH").fails(2, "no column \"when\"");
        Run.of("t\n1\n", "filter --order t --time-format HH --time-format H").fails(2, "COL=PATTERN");
    }

    @ParameterizedTest
    @ValueSource(strings = {"device,n,t\na,09,01/02/2024\n", "{\"device\":\"a\",\"n\":\"09\",\"t\":\"01/02/2024\"}\n"})
    void stateKnowsAColumnInAnotherCase(String rows) {
        Run.of("device,n,t\na,x,13/01/2024\n", "filter --key device --order n --time t --state {}", state)
                .succeeds();
        String respelled = " --key Device --order N --time T";

        Run.of("", "filter --state {}" + respelled, state).succeeds();
        Run run = Run.of(rows, "explain --from-state {}" + respelled, state);

        assertThat(run.verdicts()).containsExactly("out_of_order");
        assertThat(run.column(2)).containsExactly("2024-02-01T00:00:00Z");
    }

    @ParameterizedTest
    @ValueSource(strings = {"e,E,n\na,b,2\n", "{\"e\":\"a\",\"E\":\"b\",\"n\":2}\n"})
    void columnsThatDifferOnlyInCaseStayApart(String rows) {
        Run.of(rows, "filter --key e --order n --state {}", state).succeeds();

        Run.of(rows, "filter --key E --order n --state {}", state).fails(1, "incompatible");
    }
}
