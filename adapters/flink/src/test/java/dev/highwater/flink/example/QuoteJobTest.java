package dev.highwater.flink.example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class QuoteJobTest {
    @Test
    void printsWhatPassedAndWhatWasDropped() throws Exception {
        PrintStream console = System.out;
        var printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, UTF_8));
        try {
            QuoteJob.main(new String[0]);
        } finally {
            System.setOut(console);
        }
        console.print(printed.toString(UTF_8));

        assertThat(printed.toString(UTF_8).lines())
                .containsExactly(
                        "passed> Quote[symbol=ACME, sequence=1, millis=1000, price=10.0]",
                        "passed> Quote[symbol=ACME, sequence=3, millis=1200, price=10.2]",
                        "passed> Quote[symbol=GLOBEX, sequence=7, millis=1250, price=55.0]",
                        "dropped> Dropped[value=Quote[symbol=ACME, sequence=2, millis=1100, price=10.1],"
                                + " verdict=OUT_OF_ORDER, error=null]",
                        "passed> Quote[symbol=ACME, sequence=4, millis=1300, price=10.3]");
    }
}
