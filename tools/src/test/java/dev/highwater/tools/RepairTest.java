package dev.highwater.tools;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The flags that hold rows back, limit jumps, or list gaps and silences. A space in a feed stands for a line end. */
class RepairTest {
    private static final String SORT = " --key k --time t --time-unit s --sort";
    private static final String WAIT = " --order n --clock t --time-unit ms --gap-wait 5ms";

    @TempDir
    private Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --order n --max-jump 10                         | n 1 900 2 500 500 501 3      | 1 2 501
            --order n --type n=serial16 --max-jump 99       | n 50000 0 50001              | 50000 50001
            --order s,n --type n=serial8                    | s,n 1,255 1,0 2,9 1,1        | 1,255 1,0 2,9
            --key k --ties drop                             | k,v a,1 b,2 a,3              | a,1 b,2
            --key k --ties drop --time t --time-unit s --expiry 5s | k,t a,0 a,4 a,8 a,13  | a,0 a,13
            --order n --time t --time-unit s --expiry 5s --lateness 1m --expiry-by key | n,t 9,0 1,4 2,9 | 9,0 2,9
            --time t --time-unit s --lateness 2s --sort     | t 5 4 9 3 8                  | 4 5 8 9
            --time t --time-unit s --lateness 1m --sort --max-held 1 | t 5 7 6 4           | 5 6 7
            --order n --gap-wait never                      | n 1 4 3 3 2 6                | 1 2 3 4 6
            --order n --gap-wait never --max-held 1         | n 1 3 4 2                    | 1 3 4
            --order n --gap-wait never --first-seq 1        | n 2 1                        | 1 2
            --order n --type n=serial8 --gap-wait never     | n 254 0 255                  | 254 255 0
            --order n --clock t --gap-wait 2s               | n,t 1,09:30:00 3,09:30:01 5,09:30:02 2,09:30:03 4,09:30:03 | 1,09:30:00 3,09:30:01 4,09:30:03 5,09:30:02
            --order n --gap-wait never --restart-when n=0   | n 7 9 0 2 1                  | 7 9 0 1 2
            --order n --gap-wait never --missing pass --null - | n 1 3 - 2                 | 1 - 2 3
            """)
    void rowsLeaveAsTheFlagsSay(String flags, String feed, String rows) {
        assertThat(run(feed, "filter " + flags).out().lines().skip(1)).containsExactly(rows.split(" ", -1));
    }

    @Test
    void sortIsStableOverManyBuffersAndKeepsLongRecordsWhole() throws IOException {
        Random random = new Random(1);
        List<String> rows = new ArrayList<>();
        for (int i = 0; i < 30_000; i++) {
            int padding = i % 10_000 == 0 ? 3 << 20 : random.nextInt(200);
            rows.add(i / 10 + random.nextInt(50) + ",k" + i % 7 + ",\"" + i + "\n" + "x".repeat(padding) + "\"\r\n");
        }
        Path file = Files.writeString(
                folder.resolve("in.csv"), "t,k,note\r\n" + String.join("", rows).strip());
        rows.sort(Comparator.comparingInt(row -> Integer.parseInt(row.substring(0, row.indexOf(',')))));

        String out =
                Run.of("", "filter {} --lateness 50s" + SORT, file).succeeds().out();

        assertThat(out.stripTrailing()
                        .equals("t,k,note\r\n" + String.join("", rows).strip()))
                .isTrue();
    }

    @Test
    void rowsAreHeldFromOneFileIntoTheNext() throws IOException {
        Path first = Files.writeString(folder.resolve("1.csv"), "n\n1\n3");
        Path second = Files.writeString(folder.resolve("2.csv"), "n\n2\n4\n");

        assertThat(run("", "filter {} {} --order n --gap-wait never", first, second)
                        .out())
                .isEqualTo("n\n1\n2\n3\n4\n");
    }

    @Test
    void twoLinesAreMergedAndEveryRecordAndNumberIsAccountedFor() {
        Run run = run(
                "line,n,t A,1,0 B,1,1 A,3,1 B,2,2 B,3,3 A,6,4 A,x,5 B,6,6 A,7,9 B,5,10",
                "filter --dropped {} --rejected {} --gaps {} --stats {}" + WAIT,
                folder.resolve("dropped"),
                folder.resolve("rejected"),
                folder.resolve("gaps"),
                folder.resolve("stats"));

        assertThat(run.out()).isEqualTo(lines("line,n,t A,1,0 B,2,2 A,3,1 A,6,4 A,7,9"));
        assertThat(folder.resolve("dropped")).hasContent(lines("line,n,t B,1,1 B,3,3 B,6,6 B,5,10"));
        assertThat(folder.resolve("rejected")).hasContent(lines("line,n,t A,x,5"));
        assertThat(folder.resolve("gaps")).hasContent(lines("first,last 4,5"));
        assertThat(folder.resolve("stats")).content().contains("\"holes_filled\": 1", "\"numbers_lost\": 2");
        assertThat(run.err())
                .startsWith(
                        "10 rows: 5 passed, 1 out of order, 3 duplicate, 1 invalid; 1 hole filled; 2 numbers lost;");
    }

    @Test
    void gapsAreListedWithoutWaitingAndKeysStayText() {
        Path gaps = folder.resolve("gaps.csv");

        Run run =
                run("k,j,n =a,\"x,y\",1 =a,\"x,y\",4 b,,2", "filter --key k,j --order n --first-seq 1 --gaps {}", gaps);

        assertThat(gaps).hasContent(lines("k,j,first,last '=a,\"x,y\",2,3 b,,1,1"));
        assertThat(run.err()).contains("3 passed; 3 numbers lost");
    }

    @Test
    void keyColumnIsMarkedWhereItHasTheNameOfAnAddedOne() {
        String feed = "first,Time,n,t a,b,1,5";
        String command = "filter --key first,Time --order n --time t --time-unit s --silent-after 1s -o /dev/null ";

        assertThat(run(feed, command + "--gaps -").out()).isEqualTo("key first,Time,first,last\n");
        assertThat(run(feed, command + "--silences -").out()).isEqualTo("first,key Time,silent,time\n");
    }

    @Test
    void paddedKeysInTheGapsReadBackAsThemselves() {
        Run gaps = Run.of(
                "k,n\na,2\n\" a\",2\n\"a \",2\n", "filter --key k --order n --first-seq 1 -o /dev/null --gaps -");

        assertThat(Run.of(gaps.succeeds().out(), "filter --key k --ties drop").err())
                .contains("3 keys held");
    }

    @Test
    void sortThatCanMoveNoRowSaysSo() {
        String note = "--sort moves no row without --lateness";

        assertThat(run("k,t a,2 a,1", "filter" + SORT).err()).contains(note);
        assertThat(run("k,t a,2 a,1", "filter --lateness 0" + SORT).err()).doesNotContain(note);
        assertThat(run("k,t a,2 a,1", "filter --partition k" + SORT).err()).doesNotContain(note);
    }

    @Test
    void restartsAreFollowedInTheirSortedPlaceByASecondFilter() {
        Run sorted = run("n,t 8,10 1,20 9,15 2,21", "filter --time t --time-unit s --lateness 10s --sort");

        assertThat(Run.of(sorted.out(), "filter --order n --restart-when n=1").out())
                .isEqualTo(lines("n,t 8,10 9,15 1,20 2,21"));
    }

    @Test
    void silentKeyKeepsItsMaximumAndIsReportedOnceAcrossRuns() {
        Path silences = folder.resolve("silences.csv");
        String command = "filter --key k --order n --time t --silent-after 10s --silences {} --state {}";

        Run first = run("k,n,t a,9,2024-03-01T00:00:00Z b,1,2024-03-01T00:00:15Z", command, silences, state());
        assertThat(silences).hasContent(lines("k,silent,time a,true,2024-03-01T00:00:10Z"));
        assertThat(first.err()).contains("1 silence;");

        Run second = run("k,n,t a,3,2024-03-01T00:00:16Z", command, silences, state());
        assertThat(silences).hasContent(lines("k,silent,time a,false,2024-03-01T00:00:16Z"));
        assertThat(second.out()).isEqualTo("k,n,t\n");
    }

    @Test
    void explainListsRowsAsTheyLeaveWithWhereEachCameFrom() {
        Run run = run("n 1 3 x 3 99 2 1", "explain --order n --gap-wait never --max-jump 9");

        assertThat(run.column(0)).containsExactly("1", "3", "4", "5", "6", "2", "7");
        assertThat(run.out())
                .contains(
                        "4,duplicate,,,1,n,3,equals a held row\n",
                        "5,future,,,1,n,99,jumps too far ahead of its key\n",
                        "2,pass,,,,,3,held back\n");
        assertThat(run("k a a", "explain --key k --ties drop").out())
                .endsWith("2,duplicate,,a,,,,repeats a live key\n");
    }

    @Test
    void endOfInputReleasesEveryRowAndTheStateHoldsNone() {
        Path gaps = folder.resolve("gaps.csv");
        String command = "filter --order n --gap-wait never --gaps {} --state {}";

        assertThat(run("n 1 3", command, gaps, state()).out()).isEqualTo(lines("n 1 3"));
        assertThat(run("n 2 6 5", command, gaps, state()).out()).isEqualTo(lines("n 5 6"));
        assertThat(gaps).hasContent(lines("first,last 4,4"));
        assertThat(run("n 6 5 9", "filter --order n --state {}", state()).out()).isEqualTo(lines("n 6 9"));
    }

    @Test
    void sortedRunLeavesItsWatermarkAtItsLastRow() {
        run("k,t a,20 a,10", "filter --lateness 1m --expiry 1h --state {}" + SORT, state());

        assertThat(run("", "state {}", state()).out()).contains("watermark:  20\n", "a,20,20\n");
    }

    @Test
    void savedTypeOfTheSequenceIsKeptOrRefusedByName() {
        run("n 255", "filter --order n --type n=serial8 --state {}", state());
        assertThat(run("n 0", "filter --order n --max-jump 5 --state {}", state())
                        .out())
                .isEqualTo("n\n0\n");

        Path decimal = folder.resolve("decimal");
        run("n 1", "filter --order n --state {}", decimal);
        Run.of("n\n2\n", "filter --order n --max-jump 5 --state {}", decimal).fails(1, "\"n\" as a decimal");
    }

    @Test
    void runThatFailsStillWritesTheRowsThatItHeld() {
        Run run = Run.of(lines("k,t a,20 a,10 a,x a,15"), "filter --lateness 1m" + SORT)
                .fails(1, "stdin:4");

        assertThat(run.out()).isEqualTo(lines("k,t a,10 a,20"));
    }

    @Test
    void finiteWaitOnAFileAsksForAClock() throws IOException {
        Path file = Files.writeString(folder.resolve("in.csv"), "n\n1\n");

        Run.of("", "filter {} --order n --gap-wait 1s", file).fails(2, "--clock COL");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --ties drop                                           | --key COL
            --key k                                               | --order COL
            --key k --ties drop --gaps /dev/null                  | --gaps needs --order
            --sort --time t --max-jump 5                          | --max-jump needs --order
            --sort                                                | --sort needs --time
            --order n --sort --time t --gap-wait never            | Choose one
            --sort --time t --lateness 1s --restart-when n=1      | pipe that into a filter
            --order n --gap-wait never --reset-fall 9             | session column
            --order n --gap-wait never --ties keep                | drops ties
            --order n --gap-wait 0                                | positive
            --order n --gap-wait 5ms --clock t --time-unit s      | finer
            --order n:desc --gap-wait never                       | ascending whole number
            --order n --type n=string --max-jump 5                | ascending whole number
            --order n --type n=hex --gap-wait never               | not "n" hex ascending
            --order n --type n=natural --reset-fall 5             | not "n" natural
            --order n --rank n=1,2 --max-jump 5                   | not "n" rank ascending
            --order n --max-jump 0                                | positive
            --order n --clock t                                   | --clock needs --time
            --order n --max-held 5                                | --sort or --gap-wait
            --order n --gap-wait never --max-held 0               | positive
            --order n --first-seq 1                               | --gap-wait or --gaps
            --order n --silences /dev/null                        | --silent-after DUR
            --order n --silent-after 1s                           | --silent-after needs --time
            --order n --time t --time-unit s --expiry 1s --silent-after 1s | shorter than the expiry
            --order n --time t --expiry-by key                    | --expiry DUR
            --order n --gaps -                                    | standard output
            """)
    void flagsThatDoNotFitAreRefused(String flags, String message) {
        assertThat(Run.of("k,n,t\na,1,5\n", "filter " + flags).fails(2, message).out())
                .isEmpty();
    }

    private Path state() {
        return folder.resolve("state");
    }

    private static Run run(String feed, String command, Object... values) {
        return Run.of(lines(feed), command, values).succeeds();
    }

    private static String lines(String feed) {
        return feed.replace(' ', '\n') + "\n";
    }
}
