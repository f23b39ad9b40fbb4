package dev.highwater.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class ExamplesTest {
    @Test
    void quickStartDropsTheEarlierSequence() {
        assertThat(outputOf(QuickStart::main)).containsExactly("42 PASS", "41 OUT_OF_ORDER");
    }

    @Test
    void fleetRecoversFromBothRebootsAndIgnoresTheBadClock() {
        assertThat(outputOf(FleetTelemetry::main))
                .containsExactly(
                        "truck 4811: PASS",
                        "van 40: PASS",
                        "bike 7: PASS",
                        "truck 4811: DUPLICATE",
                        "bike 8: FUTURE",
                        "truck 1: PASS, rebooted",
                        "van 1: OUT_OF_ORDER",
                        "truck 2: PASS",
                        "van expired at counter 40",
                        "van 2: PASS",
                        "truck 3: PASS",
                        "bike expired at counter 7");
    }

    @Test
    void windowsCloseOnTheWatermarkAndAtTheEnd() {
        assertThat(outputOf(TumblingWindow::main))
                .containsExactly(
                        "ACME 1: DUPLICATE",
                        "window ending 10000: volume 105",
                        "BOLT 2: LATE",
                        "window ending 20000: volume 50",
                        "window ending 30000: volume 1");
    }

    private static List<String> outputOf(Consumer<String[]> main) {
        PrintStream original = System.out;
        var output = new ByteArrayOutputStream();
        System.setOut(new PrintStream(output, true, UTF_8));
        try {
            main.accept(new String[0]);
        } finally {
            System.setOut(original);
        }
        return output.toString(UTF_8).lines().toList();
    }
}
