package dev.highwater.chronicle;

import static dev.highwater.chronicle.Fixtures.longs;
import static dev.highwater.chronicle.Fixtures.mapFile;
import static dev.highwater.chronicle.Fixtures.open;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.highwater.OrderFilter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What is synced, and who may use the files. */
@DisabledOnOs(OS.WINDOWS)
@Timeout(120)
class StoreFilesTest {
    @TempDir
    Path temporary;

    /** Opens a store, writes a row and closes it. */
    static final class Writer {
        private Writer() {}

        public static void main(String[] args) {
            try (OrderFilter filter = open(longs(10_000), Path.of(args[0]))) {
                filter.offer(1, 5, 0);
            }
        }
    }

    @Test
    void mappedPagesAreSyncedAtOpeningAndAtClosing() throws Exception {
        Path store = temporary.resolve("store");
        Path trace = temporary.resolve("trace");
        var strace = List.of("strace", "-f", "-y", "-e", "trace=msync,fsync", "-o", trace.toString());
        assumeTrue(Child.canRunUnder(strace), "strace is needed to see the calls");

        Child.output(strace, Child.flags(), Writer.class, store);

        String wholeMap = "msync\\(\\w+, " + Files.size(mapFile(store)) + ", MS_SYNC";
        assertThat(trace).content().containsPattern("(?s)" + wholeMap + ".*redo\\.new>.*" + wholeMap);
    }

    @Test
    void parentOfEachNewDirectoryIsSynced() throws IOException {
        Path events = temporary.resolve("events.jfr");
        try (var recording = new Recording()) {
            recording.enable("jdk.FileForce").withoutThreshold();
            recording.start();
            open(longs(10), temporary.resolve("new/store")).close();
            recording.dump(events);
        }
        assertThat(RecordingFile.readAllEvents(events))
                .extracting(event -> event.getString("path"))
                .contains(temporary.toString(), temporary.resolve("new").toString());
    }

    @Test
    void reopeningKeepsPermissionsButLetsTheOwnerWrite() throws IOException {
        open(longs(10), temporary).close();
        for (Path file : logAndMap()) {
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("r--r-----"));
        }

        open(longs(10), temporary).close();

        for (Path file : logAndMap()) {
            assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-r-----"));
        }
    }

    @Test
    void reopeningKeepsOwnerAndGroup() throws IOException {
        assumeTrue(Files.getAttribute(temporary, "unix:uid").equals(0), "only root may give a file away");
        open(longs(10), temporary).close();
        for (Path file : logAndMap()) {
            Files.setAttribute(file, "unix:uid", 1234);
            Files.setAttribute(file, "unix:gid", 5678);
        }

        open(longs(10), temporary).close();

        for (Path file : logAndMap()) {
            assertThat(Files.readAttributes(file, "unix:uid,gid")).isEqualTo(Map.of("uid", 1234, "gid", 5678));
        }
    }

    private List<Path> logAndMap() throws IOException {
        return List.of(temporary.resolve(StoreDirectory.LOG), mapFile(temporary));
    }
}
