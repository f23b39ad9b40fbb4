package dev.highwater.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputsTest {
    private static final String ROWS = "v\n2\n1\n";

    @TempDir
    Path folder;

    @Test
    void failedRunLeavesFilesAsTheyWere() throws IOException {
        Path out = Files.writeString(folder.resolve("out"), "old");

        Run.of(ROWS + "x\n", "filter --order v -o {} --dropped {}", out, folder.resolve("dropped"))
                .fails(1, "stdin:4");

        assertThat(out).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("out");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-o", "--dropped", "--rejected", "--stats", "--state"})
    void outputThatIsAnInputIsRefusedUnderAnyName(String flag) throws IOException {
        Path in = Files.writeString(folder.resolve("in"), ROWS);
        Path[] names = {
            in, Files.createSymbolicLink(folder.resolve("soft"), in), Files.createLink(folder.resolve("hard"), in)
        };

        for (Path name : names) {
            Run.of("", "filter {} --order v {} {}", in, flag, name).fails(2, "is also an input");
        }
        assertThat(in).content().isEqualTo(ROWS);
    }

    @Test
    void twoOutputsCannotShareAFile() {
        Run.of(ROWS, "filter --order v -o {} --dropped {}", folder.resolve("x"), folder.resolve("./x"))
                .fails(2, "also named by -o");
    }

    @Test
    void replacementFollowsALinkAndKeepsPermissions() throws IOException {
        Path target = Files.writeString(folder.resolve("target"), "old");
        Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("target"));

        Run.of(ROWS, "filter --order v -o {}", link).succeeds();

        assertThat(link).isSymbolicLink();
        assertThat(target).content().isEqualTo("v\n2\n");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(target)))
                .isEqualTo("rw-------");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-o", "--dropped", "--rejected", "--stats", "--state"})
    @DisabledOnOs(OS.WINDOWS)
    void replacementKeepsOwnerAndGroup(String flag) throws IOException {
        assumeTrue(Files.getAttribute(folder, "unix:uid").equals(0), "only root may give a file away");
        Path file = folder.resolve("file");
        Run.of(ROWS, "filter --order v {} {}", flag, file).succeeds();
        Files.setAttribute(file, "unix:uid", 1234);
        Files.setAttribute(file, "unix:gid", 5678);

        Run.of(ROWS, "filter --order v {} {}", flag, file).succeeds();

        assertThat(Files.readAttributes(file, "unix:uid,gid")).isEqualTo(Map.of("uid", 1234, "gid", 5678));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void loopOfLinksIsRefusedAndKept() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("link"));

        Run.of(ROWS, "filter --order v -o {}", link).fails(1, "too many levels of symbolic links");

        assertThat(link).isSymbolicLink();
    }

    @Test
    void missingFolderIsReportedBeforeAnyInputIsRead() {
        Run.of("x", "filter --order v -o {}", folder.resolve("no/out")).fails(1, "no/out", "no such file or folder");
    }

    @Test
    void fullDiskIsAnError() {
        assumeTrue(Files.exists(Path.of("/dev/full")));

        Run.of(ROWS, "filter --order v --dropped /dev/full -o {}", folder.resolve("out"))
                .fails(1, "/dev/full: cannot write");

        assertThat(folder).isEmptyDirectory();
    }

    /** Few rows are written by the reading thread, and many by the engine's. */
    @ParameterizedTest
    @ValueSource(ints = {1, 100_000})
    void closedPipeEndsQuietly(int rows) throws IOException {
        assertThat(intoClosedPipe(rows, "filter --order v").succeeds().err()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 100_000})
    void closedPipeDoesNotSaveRowsThatNobodyGot(int rows) throws IOException {
        Path state = folder.resolve("state");

        intoClosedPipe(rows, "filter --order v --state {}", state).fails(1, "left as it was");

        assertThat(state).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "filter --order v --ties drop -o {} --dropped -",
                "filter --order v --dropped {}",
                "explain --order v --stats {}",
                "profile --order v --html {}"
            })
    void closedPipeFailsARunThatWasToReplaceAFile(String command) throws IOException {
        Path file = Files.writeString(folder.resolve("file"), "old");

        intoClosedPipe(100_000, command, file).fails(1, file + " was left as it was");

        assertThat(file).hasContent("old");
    }

    private static Run intoClosedPipe(int rows, String command, Object... values) throws IOException {
        Pipe pipe = Pipe.open();
        pipe.source().close();
        try (OutputStream out = Channels.newOutputStream(pipe.sink())) {
            return Run.of(
                    new ByteArrayInputStream(("v\n" + "1\n".repeat(rows)).getBytes(UTF_8)),
                    out,
                    new CompletableFuture<>(),
                    command,
                    values);
        }
    }
}
