package dev.highwater.tools.profile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the packaged jar on more keys than its heap could hold. */
class SmallHeapIT {
    @Test
    void keysBeyondTheHeapAreSampled() throws Exception {
        assertEstimates("-Xmx96m", 80_000, 400);
    }

    @Tag("long")
    @ParameterizedTest
    @CsvSource({"10000000, 0", "150000, 3000"})
    void anyNumberOfKeysFits256Megabytes(int keys, int padding) throws Exception {
        assertEstimates("-Xmx256m", keys, padding);
    }

    private static void assertEstimates(String heap, int keys, int padding) throws Exception {
        List<String> words = new ArrayList<>(List.of(
                System.getProperty("java.home") + "/bin/java", heap, "-jar", "target/highwater.jar", "profile"));
        words.addAll(List.of((Profiles.RULE + " --type n=string --expiry 1w").split(" ", -1)));
        Process process = new ProcessBuilder(words).redirectErrorStream(true).start();
        String pad = "x".repeat(padding);
        try (Writer in = process.outputWriter(UTF_8)) {
            in.write("k,n,t\n");
            for (int i = 0; i < keys; i++) {
                in.write(i + "," + pad + i + "," + i + "\n");
            }
        } catch (IOException stoppedReading) {
            // The exit status and the message say why.
        }
        String report = new String(process.getInputStream().readAllBytes(), UTF_8);

        assertThat(process.waitFor()).as(report).isZero();
        assertThat(report).contains("are estimates");
        assertThat(Profiles.number(report, "Live keys", "1w (given)")).isCloseTo(keys, withinPercentage(5));
    }
}
