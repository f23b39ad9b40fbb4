package dev.highwater;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotStreamTest {
    private final Rule rule = Rule.builder()
            .keyBy(Column.int64("key"))
            .orderBy(Column.int64("sequence").ascending())
            .build();
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    @Test
    void streamHoldsTheBytesOfTheFile(@TempDir Path folder) throws IOException {
        Snapshot snapshot = snapshotOf(3);
        snapshot.writeTo(bytes);
        snapshot.writeTo(folder.resolve("state"));

        assertThat(folder.resolve("state")).hasBinaryContent(bytes.toByteArray());
    }

    @Test
    void readingStopsAtTheSnapshotsEnd() throws IOException {
        snapshotOf(20_000).writeTo(bytes);
        snapshotOf(1).writeTo(bytes);
        bytes.write(7);
        var in = new ByteArrayInputStream(bytes.toByteArray());

        try (OrderFilter filter =
                OrderFilter.builder(rule).restore(Snapshot.read(in)).build()) {
            assertThat(filter.offer(19_999, 4, 0)).isEqualTo(Verdict.OUT_OF_ORDER);
        }
        assertThat(Snapshot.read(in).keyCount()).isEqualTo(1);
        assertThat(in.readAllBytes()).containsExactly(7);
    }

    @Test
    void everyTruncationIsRefused() throws IOException {
        snapshotOf(3).writeTo(bytes);
        for (int length = 0; length < bytes.size(); length++) {
            var in = new ByteArrayInputStream(bytes.toByteArray(), 0, length);
            assertThatThrownBy(() -> Snapshot.read(in))
                    .isInstanceOf(StateException.class)
                    .hasMessageStartingWith("the stream: it is truncated");
        }
    }

    private Snapshot snapshotOf(int keys) {
        try (OrderFilter filter = OrderFilter.builder(rule).build()) {
            for (int key = 0; key < keys; key++) {
                filter.offer(key, 5, 0);
            }
            return filter.snapshot(new byte[0]);
        }
    }
}
