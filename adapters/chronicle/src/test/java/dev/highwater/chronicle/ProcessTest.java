package dev.highwater.chronicle;

import static dev.highwater.chronicle.Fixtures.longs;
import static dev.highwater.chronicle.Fixtures.open;
import static dev.highwater.chronicle.Fixtures.stateIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.OrderFilter;
import dev.highwater.StateException;
import dev.highwater.Verdict;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import net.openhft.chronicle.core.analytics.AnalyticsFacade;
import net.openhft.chronicle.map.internal.AnalyticsHolder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What only another JVM can show. */
@Timeout(120)
class ProcessTest {
    @TempDir
    Path temporary;

    /** Opens a store, and leaves it to a shutdown hook to write a row and close it. */
    static final class Opener {
        private Opener() {}

        public static void main(String[] args) {
            OrderFilter filter = open(longs(10), Path.of(args[0]));
            System.out.println("analytics.disable=" + System.getProperty("chronicle.analytics.disable"));
            System.out.println("announcer.disable=" + System.getProperty("chronicle.announcer.disable"));
            System.out.println("enabled=" + AnalyticsFacade.isEnabled());
            System.out.println("reporter=" + AnalyticsHolder.instance());
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                try (filter) {
                    for (int i = 0; i <= 100_000; i++) {
                        filter.offer(1, i, 0);
                    }
                }
            }));
        }
    }

    @Test
    void usageReportingIsOffAndAShutdownHookCanStillWrite() throws Exception {
        assertThat(Child.output(Child.flags(), Opener.class, temporary))
                .contains("analytics.disable=true", "announcer.disable=true", "enabled=false")
                .containsPattern("reporter=.*(MuteAnalytics|INSTANCE)");
        assertThat(stateIn(longs(10), temporary).keys()).containsEntry("{id=1}", "{sequence=100000} at 0");
    }

    @Test
    void usageReporterIsNotOnTheClassPath() {
        assertThatThrownBy(() -> Class.forName("net.openhft.chronicle.analytics.Analytics"))
                .isInstanceOf(ClassNotFoundException.class);
    }

    @Test
    void everyMissingFlagIsNamed() throws Exception {
        assertThat(Child.flags()).hasSize(5);
        assertThat(Child.output(List.of(), Opener.class, temporary))
                .contains("Start java with " + String.join(" ", Child.flags()));
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void onlyTheMissingFlagIsNamed() throws Exception {
        List<String> flags = new ArrayList<>(Child.flags());
        String missing = flags.remove(2);
        assertThat(Child.output(flags, Opener.class, temporary))
                .contains("Start java with " + missing + System.lineSeparator());
    }

    @Test
    void missingCompilerIsNamed() throws Exception {
        assertThat(Child.output(List.of("--limit-modules=java.se,jdk.unsupported"), Opener.class, temporary))
                .contains("no jdk.compiler module");
    }

    @Test
    void secondWriterIsRefusedInThisProcessAndInAnother() throws Exception {
        Path store = temporary.resolve("store");
        try (OrderFilter first = open(longs(10), store)) {
            first.offer(1, 5, 0);
            for (Path path : List.of(store, Files.createSymbolicLink(temporary.resolve("link"), store))) {
                assertThatThrownBy(() -> open(longs(10), path))
                        .isInstanceOf(StateException.class)
                        .hasMessageContaining("a filter in this process has it open");
            }
            // The refusals above must not have released the lock.
            assertThat(Child.output(Child.flags(), Opener.class, store))
                    .contains("a filter in another process has it open");
            assertThat(first.offer(1, 6, 0)).isEqualTo(Verdict.PASS);
        }
        assertThat(stateIn(longs(10), store).keys()).containsEntry("{id=1}", "{sequence=6} at 0");
    }
}
