package dev.highwater.tools.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.tools.Run;
import dev.highwater.tools.io.Text;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

class OutputTest {
    private static final String ODD = "<b>it's $HOME & `\"a\"` *;\\!";

    @TempDir
    Path folder;

    private static Document parse(Path page) throws Exception {
        return DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(Files.readString(page).replace("<!DOCTYPE html>", ""))));
    }

    @Test
    void suggestedCommandRunsAsPasted() throws Exception {
        String header = '"' + ODD.replace("\"", "\"\"") + "\",-n,t\n";
        String feed = Profiles.feed(300, i -> "a " + i % 256 + " " + i).replace("k,n,t\n", header);
        Path file = Files.writeString(folder.resolve(ODD.replace('/', ' ') + ".csv"), feed);
        String report = Profiles.of(
                "", "{} --key {} --order=-n --time t --decimal-comma --html {}", file, ODD, folder.resolve("p.html"));

        String[] words = Profiles.pasted("sh", Profiles.command(report));

        assertThat(words).contains(file.toString(), ODD, "--type=-n=serial8").doesNotContain("--html");
        assertThat(Run.of("", "{} ".repeat(words.length).strip(), (Object[]) words)
                        .succeeds()
                        .out())
                .isEqualTo(feed);
    }

    @Test
    void givenFlagsAreKeptAndUnreadableRowsGetAFile() {
        String feed = Profiles.feed(20, i -> "a " + i + " " + i) + "a,x,1\n";

        String report = Profiles.of(feed, Profiles.RULE + " --expiry never --lateness 1.5s");

        assertThat(Profiles.suggested(report))
                .isEqualTo(Profiles.RULE + " --expiry never --lateness 1.5s --rejected rejected.txt");
        assertThat(report).contains("stdin:22");
    }

    @Test
    void inputFlagsAreCarriedOver() {
        String flags = "--no-header --columns k,n --comment # --null NA --null nil --key k --order n";
        String feed = "a,1\n# note\na,3\na,2\nb,NA\n";

        String report = Profiles.of(feed, flags);

        assertThat(Profiles.suggested(report)).isEqualTo(flags.replace("#", "'#'"));
        assertThat(Profiles.kept(feed, report)).contains("a,1", "a,3", "b,NA").doesNotContain("a,2");
    }

    @Test
    void usersTextStaysText() throws Exception {
        String key = "</td><script>&amp;\u001b[2J";
        Path page = folder.resolve("page.html");
        String feed = Profiles.feed(40, i -> key + " " + (i % 20) + " " + i).replace("k,n,t", "<k>,n,t");

        String report = Profiles.of(feed, "--key <k> --order n --time t --html {}", page);

        Document document = parse(page);
        assertThat(report).contains(Text.printable(key)).doesNotContain("\u001b");
        assertThat(document.getElementsByTagName("script").getLength()).isZero();
        assertThat(document.getDocumentElement().getTextContent()).contains(Text.printable(key));
        assertThat(document.getElementsByTagName("pre").item(0).getTextContent())
                .isEqualTo(Profiles.command(report));
    }

    @Test
    void pageDrawsEveryDropOfASmallFeedAndLoadsNothing() throws Exception {
        Path page = folder.resolve("page.html");

        Profiles.of("", "samples/ticks.csv --key symbol --order seq --time ts --ties drop --html {}", page);

        String html = Files.readString(page);
        assertThat(parse(page).getElementsByTagName("svg").getLength()).isEqualTo(5);
        assertThat(html.split("<circle class='drop out_of_order'", -1)).hasSize(2 * 13 + 1);
        assertThat(html.split("<circle class='drop duplicate'", -1)).hasSize(2 * 3 + 1);
        assertThat(html).doesNotContain("src=", "href", "url(", "@import", "NaN", "Infinity");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '' | --time t --time-unit s
            a,1,5 | --time t --time-unit ns
            a,x,y;a,, | --type n=long
            a,1,-9223372036854775807;a,2,9223372036854775807;a,0,-9223372036854775807 | --time t --time-unit s
            a,1,-9223372036854775807;a,2,9223372036854775807 | --time t --time-unit ns --lateness 1d --expiry 1ns
            a,1,1700000000000000001;a,2,1700000000000000003;a,0,1700000000000000002 | --time t
            a,1,4000000000 | --time t --max-ahead 1s
            ,1.5,2024-01-01;,1e400,2020-01-01;,,2030-01-01 | --time t --type k=binary
            1,true,2024-01-01;1,false,2024-01-01 | --type k=double --type n=boolean --order t --type t=date
            """)
    void edgeOfEveryRangeGivesAPage(String rows, String flags) throws Exception {
        Path page = folder.resolve("page.html");

        Profiles.of("k,n,t\n" + rows.replace(';', '\n'), "--key k --order n --html {} " + flags, page);

        assertThat(parse(page).getElementsByTagName("h1").getLength()).isOne();
        assertThat(page).content().doesNotContain("NaN", "Infinity").hasSizeLessThan(30_000);
    }

    @Test
    void pageNeverReplacesAnInputNorSharesStandardOutput() throws IOException {
        Path file = Files.writeString(folder.resolve("in.csv"), "n\n1\n");

        Run.of("", "profile {} --order n --html {}", file, file).fails(2, "is also an input");
        Run.of("", "profile {} --order n --html -", file).fails(2, "--html needs a file");

        assertThat(file).content().isEqualTo("n\n1\n");
    }
}
