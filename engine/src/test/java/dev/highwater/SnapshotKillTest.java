package dev.highwater;

import static dev.highwater.Rules.KEY;
import static dev.highwater.Rules.SEQUENCE;
import static dev.highwater.Rules.byNumber;
import static dev.highwater.Rules.ms;
import static dev.highwater.WatermarkPolicy.limitingLag;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A child restores, publishes and saves in a loop, and is killed at a random moment, again and again. */
class SnapshotKillTest {
    private static final Rule RULE =
            byNumber().expireAfter(ms(5000)).watermark(limitingLag(20)).build();
    private static final int ROWS_PER_SNAPSHOT = 2000;
    private static final String SAVED = "saved ";

    @TempDir
    private Path directory;

    @Test
    void killedProcessLeavesTheStateOfAnUnbrokenRun() throws Exception {
        kill(3);
    }

    @Test
    @Tag("long")
    void hundredKillsBreakNoPromise() throws Exception {
        kill(Integer.getInteger("kills", 100));
    }

    private void kill(int times) throws Exception {
        Path file = directory.resolve("state");
        var random = new Random();
        Row row = RULE.newRow();
        long offered = 0;
        try (OrderFilter unbroken = OrderFilter.builder(RULE).build()) {
            for (int kill = 0; kill < times; kill++) {
                long confirmed = runAndKill(file, random.nextLong(60_000_000));

                Snapshot saved = Snapshot.read(file);
                assertThat(positionOf(saved)).isBetween(confirmed, confirmed + ROWS_PER_SNAPSHOT);
                while (offered < positionOf(saved)) {
                    unbroken.offer(fill(row, offered++));
                }
                Snapshot expected = unbroken.snapshot(new byte[0]);
                assertThat(saved.watermark()).isEqualTo(expected.watermark());
                assertThat(contents(saved)).isNotEmpty().isEqualTo(contents(expected));
            }
        }
    }

    /** Returns the last position that the child said was saved. */
    private static long runAndKill(Path file, long delayNanos) throws Exception {
        Process child = ChildJvm.start(List.of(), Child.class, file.toString());
        try (BufferedReader output = child.inputReader(StandardCharsets.UTF_8)) {
            List<String> lines = new ArrayList<>();
            String last = "";
            while (!last.startsWith(SAVED)) {
                last = Objects.requireNonNull(output.readLine(), () -> "the child ended early: " + lines);
                lines.add(last);
            }
            LockSupport.parkNanos(delayNanos);
            assertThat(child.isAlive()).isTrue();
            child.toHandle().destroyForcibly();
            child.waitFor();
            return Long.parseLong(
                    output.lines().reduce(last, (earlier, later) -> later).substring(SAVED.length()));
        } finally {
            child.destroyForcibly();
        }
    }

    private static Row fill(Row row, long number) {
        long noise = number * 0x9E37_79B9_7F4A_7C15L;
        noise = (noise ^ noise >>> 29) * 0xBF58_476D_1CE4_E5B9L;
        return row.set(KEY, noise >>> 52).set(SEQUENCE, noise >>> 20 & 0xFF).eventTime(number - (noise >>> 40 & 31));
    }

    private static long positionOf(Snapshot snapshot) {
        return ByteBuffer.wrap(snapshot.position()).getLong();
    }

    private static Map<Long, List<Long>> contents(Snapshot snapshot) {
        Map<Long, List<Long>> keys = new HashMap<>();
        snapshot.forEachKey((key, maximum, seen) -> keys.put(key.get(KEY), List.of(maximum.get(SEQUENCE), seen)));
        return keys;
    }

    static final class Child {
        public static void main(String[] arguments) throws IOException {
            Path file = Path.of(arguments[0]);
            Engine.Builder builder = Engine.builder(RULE);
            long position = 0;
            if (Files.exists(file)) {
                Snapshot saved = Snapshot.read(file);
                builder.restore(saved);
                position = positionOf(saved);
            }
            try (Engine engine = builder.start((row, verdict) -> {})) {
                Publisher publisher = engine.newPublisher();
                Row row = RULE.newRow();
                // Writing fails once the parent is gone.
                while (!System.out.checkError()) {
                    for (int i = 0; i < ROWS_PER_SNAPSHOT; i++) {
                        publisher.publish(fill(row, position++));
                    }
                    publisher
                            .snapshot(ByteBuffer.allocate(Long.BYTES)
                                    .putLong(position)
                                    .array())
                            .writeTo(file);
                    System.out.println(SAVED + position);
                }
            }
        }
    }
}
