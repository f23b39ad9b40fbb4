package dev.highwater.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.Column;
import dev.highwater.OrderFilter;
import dev.highwater.Rule;
import dev.highwater.Snapshot;
import dev.highwater.Verdict;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The snapshot and the replay that the durability page shows. */
class ReplayTest {
    private static final long[] FEED = {1, 5, 3, 6};

    private final Rule rule = Rule.builder()
            .keyBy(Column.int64("device"))
            .orderBy(Column.int64("sequence").ascending())
            .build();

    @Test
    void staleRowIsStillDroppedAfterARestart(@TempDir Path directory) throws IOException {
        Path file = directory.resolve("state");
        try (OrderFilter filter = OrderFilter.builder(rule).build()) {
            offer(filter, 0, 2);
            byte[] position = ByteBuffer.allocate(Integer.BYTES).putInt(2).array();
            Snapshot snapshot = filter.snapshot(position);
            snapshot.writeTo(file);
        }

        Snapshot saved = Snapshot.read(file);
        try (OrderFilter filter = OrderFilter.builder(rule).restore(saved).build()) {
            int from = ByteBuffer.wrap(saved.position()).getInt();
            assertThat(offer(filter, from, FEED.length)).containsExactly(Verdict.OUT_OF_ORDER, Verdict.PASS);
        }
    }

    private static List<Verdict> offer(OrderFilter filter, int from, int to) {
        return Arrays.stream(FEED, from, to)
                .mapToObj(sequence -> filter.offer(7, sequence, 0))
                .toList();
    }
}
