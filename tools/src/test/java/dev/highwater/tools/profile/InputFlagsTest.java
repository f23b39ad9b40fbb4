package dev.highwater.tools.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.tools.Run;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The suggested command must read the input as the profile did. */
class InputFlagsTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            --order 1 --no-header => 2~1~3
            --order n --no-header=false => n~2~1~3
            --order n --columns k,n => a,2~a,1~a,3
            --order n --comment # => n~2~#9~1~3
            --order n --null=- --null N/A --missing pass => n~2~-~1~N/A~3
            --order n --null NA --missing drop --strict => n~2~NA~1~3
            --order n --restart-when is=a=b --restart-when is=* => is,n~x,5~a=b,3~x,2~*,1~x,0
            --order n --delimiter ; --decimal-comma => k;n~a;2,5~a;2,25~a;3
            --order n --format tsv => n~2~1~3
            --order t --time t --time-format dd/MM/yyyy --zone Europe/Paris => t~01/02/2024~02/01/2024
            --order s --rank s=sent,delivered,read => s~delivered~sent~read
            --key k --order n --type k=natural --type n=hex => k,n~a1,ff~a1,fe~a1,100
            --order t --time t --rollover => t~23:59:58~00:00:02~23:59:59
            --order d+t --time d+t --clock d+r --max-ahead 1m => d,t,r~2024-03-01,9:30,9:31~2024-03-01,9:29,9:32
            --order a|b --time t --time-format t=dd.MM.yy --time-format yyyy_MM_dd => a,b,t~2024_02_01,,01.02.24~,2024_01_09,02.02.24
            """)
    void everyFlagIsCarried(String flags, String lines) {
        String feed = lines.replace('~', '\n') + "\n";
        List<String> filtered =
                Run.of(feed, "filter " + flags).succeeds().out().lines().toList();

        String report = Profiles.of(feed, flags);

        assertThat(Profiles.suggested(report).replace("'", "")).startsWith(flags);
        assertThat(filtered).endsWith(Profiles.kept(feed, report).toArray(String[]::new));
        assertThat(Profiles.number(report, "Verdicts", "out_of_order")).isPositive();
    }

    @Test
    void flagOfProfileAloneIsLeftOut(@TempDir Path folder) {
        String report = Profiles.of("n\n1\n", "--html {} --order n", folder.resolve("page.html"));

        assertThat(Profiles.suggested(report)).isEqualTo("--order n");
    }

    @Test
    void announcedRestartIsNoSignOfOneAndNoComeback() {
        String feed = Profiles.feed(300, i -> "a " + i % 100 + " " + i);
        String flags = Profiles.RULE + " --expiry 1m";

        String report = Profiles.of(feed, flags + " --restart-when n=0");

        assertThat(Profiles.suggested(Profiles.of(feed, flags))).contains("--reset-fall");
        assertThat(Profiles.suggested(report)).isEqualTo(flags + " --restart-when n=0");
        assertThat(Profiles.prose(report)).contains("No sign of restarts").doesNotContain("came back");
        assertThat(Profiles.kept(feed, report)).hasSize(300);
    }

    @Test
    void restartedKeyCanDieSoonerThanItsLastLifeWould() {
        String feed = "k,is,n,t,p\nb,x,1,0,0\na,x,5,100,1\na,BIRTH,1,1,1\nb,x,2,20,0\nc,x,1,21,0\nc,x,1,22,0\n";
        String flags =
                "--key k --order n --time t --time-unit s --expiry 10s --partition p --partitions 0,1 --max-keys 2"
                        + " --restart-when is=BIRTH";

        String report = Profiles.of(feed, flags);

        assertThat(Profiles.verdicts(feed, flags)).containsOnly("pass");
        assertThat(Profiles.number(report, "Verdicts", "pass")).isEqualTo(6);
    }

    @Test
    void controlMessagesAreCountedAndNumbered() {
        String report = Profiles.of("k,n\nb,\na,\na,1\na,1\n", "--key k --order n --missing pass");

        assertThat(Profiles.number(report, "Verdicts", "missing")).isEqualTo(2);
        assertThat(Profiles.prose(report)).contains("4 rows, 1 key", "at row 4");
    }
}
