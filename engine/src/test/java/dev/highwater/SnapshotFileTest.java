package dev.highwater;

import static dev.highwater.Rules.SEQUENCE;
import static dev.highwater.Rules.SYMBOL;
import static dev.highwater.Rules.bySymbol;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SnapshotFileTest {
    private static final int VERSION_OFFSET = 8;

    @TempDir
    private Path directory;

    private Path file;
    private byte[] good;

    @BeforeEach
    void writeASmallSnapshot() throws IOException {
        file = directory.resolve("state");
        snapshotOf(2).writeTo(file);
        good = Files.readAllBytes(file);
    }

    @Test
    void everyByteIsCoveredAgainstCorruption() throws IOException {
        assertCorruptionsRefused(0x01, 0x80, 0xFF);
    }

    @Test
    @Tag("long")
    void everySingleByteCorruptionIsRefused() throws IOException {
        assertCorruptionsRefused(IntStream.rangeClosed(1, 255).toArray());
    }

    @Test
    void everyTruncationIsRefused() throws IOException {
        for (int length = 0; length < good.length; length++) {
            assertRefused(Arrays.copyOf(good, length), "truncated");
        }
    }

    @Test
    void trailingBytesAreRefused() throws IOException {
        assertRefused(Arrays.copyOf(good, good.length + 1), "corrupt");
    }

    @Test
    void newerFileIsRefusedAsNewer() throws IOException {
        assertRefused(ByteBuffer.wrap(good).putInt(VERSION_OFFSET, 3).array(), "format version 3");
    }

    @Test
    void foreignFileIsRefusedAsForeign() throws IOException {
        assertRefused("symbol,sequence\nACME,1\n".getBytes(StandardCharsets.UTF_8), "not a Highwater snapshot");
    }

    @Test
    void largeSnapshotReplacesTheOldFileAndLeavesNothingElse() throws IOException {
        snapshotOf(30_000).writeTo(file);

        Snapshot read = Snapshot.read(file);
        Set<String> symbols = new HashSet<>();
        read.forEachKey((key, maximum, seen) -> symbols.add(key.get(SYMBOL) + "=" + maximum.get(SEQUENCE)));
        assertThat(symbols.equals(new HashSet<>(
                        IntStream.range(0, 30_000).mapToObj(i -> i + "=" + i).toList())))
                .isTrue();
        assertThat(read.position()).containsExactly(1, 2, 3);
        assertThat(directory.toFile().list()).containsExactly("state");
    }

    @Test
    void writeRemovesWhatAKilledWriteLeft() throws IOException {
        Path leftover = Files.createFile(directory.resolve("state.0123456789abcdef.tmp"));
        Path usersOwn = Files.createFile(directory.resolve("state.old.tmp"));

        snapshotOf(1).writeTo(file);

        assertThat(leftover).doesNotExist();
        assertThat(usersOwn).exists();
    }

    @Test
    void failedWriteLeavesNothingBehind() throws IOException {
        Path occupied =
                Files.createDirectories(directory.resolve("occupied/child")).getParent();
        assertThatThrownBy(() -> snapshotOf(1).writeTo(occupied)).isInstanceOf(IOException.class);
        assertThat(directory.toFile().list()).containsExactlyInAnyOrder("state", "occupied");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void replacingAFileKeepsItsPermissionsAndLinksToIt() throws IOException {
        var ownerOnly = PosixFilePermissions.fromString("rw-------");
        Files.setPosixFilePermissions(file, ownerOnly);
        snapshotOf(5).writeTo(Files.createSymbolicLink(directory.resolve("link"), file));

        assertThat(Snapshot.read(file).keyCount()).isEqualTo(5);
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(ownerOnly);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void linkToAFileThatDoesNotExistYetIsWrittenThrough() throws IOException {
        Path volume = Files.createDirectory(directory.resolve("volume"));
        Files.createSymbolicLink(volume.resolve("current"), Path.of("first"));
        Path link = Files.createSymbolicLink(directory.resolve("link"), Path.of("volume/current"));

        snapshotOf(5).writeTo(link);

        assertThat(link).isSymbolicLink();
        assertThat(Snapshot.read(volume.resolve("first")).keyCount()).isEqualTo(5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"link", "unmounted/state"})
    @DisabledOnOs(OS.WINDOWS)
    void linkThatCannotBeFollowedIsRefusedAndKept(String destination) throws IOException {
        Path link = Files.createSymbolicLink(directory.resolve("link"), Path.of(destination));

        assertThatThrownBy(() -> snapshotOf(1).writeTo(link)).isInstanceOf(IOException.class);

        assertThat(link).isSymbolicLink();
        assertThat(directory.toFile().list()).containsExactlyInAnyOrder("state", "link");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void replacingAFileKeepsItsOwnerAndGroup() throws IOException {
        assumeTrue(Files.getAttribute(file, "unix:uid").equals(0), "only root may give a file away");
        Files.setAttribute(file, "unix:uid", 1234);
        Files.setAttribute(file, "unix:gid", 5678);

        snapshotOf(5).writeTo(file);

        assertThat(Files.readAttributes(file, "unix:uid,gid")).isEqualTo(Map.of("uid", 1234, "gid", 5678));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void readOnlyFileIsReplacedAndStaysReadOnly() throws IOException {
        var readOnly = PosixFilePermissions.fromString("r--r-----");
        Files.setPosixFilePermissions(file, readOnly);

        snapshotOf(5).writeTo(file);

        assertThat(Snapshot.read(file).keyCount()).isEqualTo(5);
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(readOnly);
    }

    private void assertCorruptionsRefused(int... masks) throws IOException {
        for (int offset = 0; offset < good.length; offset++) {
            for (int mask : masks) {
                byte[] bad = good.clone();
                bad[offset] ^= (byte) mask;
                assertRefused(bad, file.toString());
            }
        }
    }

    private void assertRefused(byte[] contents, String reason) throws IOException {
        // A new file each time, since some file systems sync one that is overwritten.
        Files.delete(file);
        Files.write(file, contents);
        assertThatThrownBy(() -> Snapshot.read(file))
                .isInstanceOf(StateException.class)
                .hasMessageContaining(reason);
        assertThat(Files.readAllBytes(file)).isEqualTo(contents);
    }

    private static Snapshot snapshotOf(int keys) {
        Rule rule = bySymbol().expireAfter(Duration.ofHours(1)).partitions(3).build();
        try (OrderFilter filter = OrderFilter.builder(rule).build()) {
            Row row = rule.newRow();
            for (int i = 0; i < keys; i++) {
                filter.offer(row.set(SYMBOL, String.valueOf(i))
                        .set(SEQUENCE, i)
                        .eventTime(i)
                        .partition(3));
            }
            return filter.snapshot(new byte[] {1, 2, 3});
        }
    }
}
