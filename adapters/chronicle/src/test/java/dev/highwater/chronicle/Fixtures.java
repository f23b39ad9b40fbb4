package dev.highwater.chronicle;

import dev.highwater.Column;
import dev.highwater.Commands;
import dev.highwater.OrderFilter;
import dev.highwater.Rule;
import dev.highwater.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** Rules, and ways to look at a filter and at its files. */
final class Fixtures {
    static final Column.OfLong ID = Column.int64("id");
    static final Column.OfLong SEQUENCE = Column.int64("sequence");
    static final Column.OfString NAME = Column.string("name");
    static final Column.OfString NOTE = Column.string("note");

    private Fixtures() {}

    /** All that a filter remembers, apart from its partitions. */
    record State(long watermark, Map<String, String> keys) {
        static State of(Commands filter) {
            Snapshot snapshot = filter.snapshot(new byte[0]);
            Map<String, String> keys = new TreeMap<>();
            snapshot.forEachKey((key, maximum, seen) -> {
                if (keys.put(key.toString(), maximum + " at " + seen) != null) {
                    throw new AssertionError(key + " is held twice");
                }
            });
            return new State(snapshot.watermark(), keys);
        }
    }

    static Rule.Builder longs(long limit) {
        return Rule.builder()
                .keyBy(ID)
                .orderBy(SEQUENCE.ascending())
                .expireAfter(Duration.ofSeconds(1))
                .maxKeys(limit);
    }

    static Rule.Builder text(long limit) {
        return Rule.builder()
                .keyBy(NAME)
                .orderBy(SEQUENCE.ascending(), NOTE.descending())
                .expireAfter(Duration.ofSeconds(1))
                .maxKeys(limit);
    }

    static OrderFilter open(Rule.Builder rule, Path directory) {
        return open(rule.build(), directory);
    }

    static OrderFilter open(Rule rule, Path directory) {
        return OrderFilter.builder(rule).store(ChronicleStore.at(directory)).build();
    }

    static State stateIn(Rule.Builder rule, Path directory) {
        try (OrderFilter filter = open(rule, directory)) {
            return State.of(filter);
        }
    }

    /** Set the system property "seed" to repeat a run. */
    static Random seeded() {
        long seed = Long.getLong("seed", System.nanoTime());
        System.out.println("seed " + seed);
        return new Random(seed);
    }

    /** A copy of an open store is what a kill between two calls would leave. Reading the lock file would release it. */
    static Path copy(Path from, Path to) throws IOException {
        Files.createDirectories(to);
        for (Path file : list(from)) {
            if (!file.endsWith(StoreDirectory.LOCK)) {
                Files.copy(file, to.resolve(file.getFileName()));
            }
        }
        return to;
    }

    static void delete(Path directory) throws IOException {
        try (Stream<Path> files = Files.walk(directory)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    static Path mapFile(Path directory) throws IOException {
        return list(directory).stream()
                .filter(file -> file.toString().endsWith(".map"))
                .findFirst()
                .orElseThrow();
    }

    /** Each file's name and checksum. */
    static Map<String, Long> fingerprint(Path directory) throws IOException {
        Map<String, Long> files = new TreeMap<>();
        for (Path file : list(directory)) {
            var crc = new CRC32();
            crc.update(Files.readAllBytes(file));
            files.put(file.getFileName().toString(), crc.getValue());
        }
        return files;
    }

    static List<Path> list(Path directory) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.toList();
        }
    }
}
