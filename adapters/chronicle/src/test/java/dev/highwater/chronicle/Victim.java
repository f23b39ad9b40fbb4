package dev.highwater.chronicle;

import dev.highwater.Engine;
import dev.highwater.Listener;
import dev.highwater.OrderFilter;
import dev.highwater.Publisher;
import dev.highwater.Row;
import dev.highwater.Rule;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;

/** Works on every {@link Lane} until it is killed, carrying on from what the last victim left. */
final class Victim {
    static final String READY = "ready";

    private final Lane lane;
    private final Path root;
    private final Ledger ledger;
    private final Listener listener;

    private Victim(Lane lane, Path root) throws IOException {
        this.lane = lane;
        this.root = root;
        ledger = new Ledger(lane.ledger(root));
        listener = (row, verdict) -> ledger.set(ledger.round(), row.eventTime() + 1);
    }

    public static void main(String[] args) throws IOException {
        Path root = Path.of(args[0]);
        // Chronicle spends its first seconds compiling, and a kill then would test nothing.
        Fixtures.open(Fixtures.longs(1), root.resolve("warm-up")).close();
        Thread.setDefaultUncaughtExceptionHandler((thread, e) -> {
            e.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        for (Lane lane : Lane.values()) {
            new Thread(new Victim(lane, root)::run).start();
        }
        System.out.println(READY);
        // Ends with the test, should that die first.
        System.in.readAllBytes();
        Runtime.getRuntime().halt(1);
    }

    /** The number of rows that a store with this watermark has taken. */
    static long rowsBefore(long watermark) {
        return Math.max(0, watermark + 1);
    }

    private void run() {
        try {
            while (true) {
                switch (lane) {
                    case LONGS, TEXT -> publishForEver();
                    case CREATING, RECOVERING, RESIZING -> offerSome();
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void publishForEver() {
        Rule rule = lane.rule(0).build();
        try (Engine engine = Engine.builder(rule)
                .store(ChronicleStore.at(lane.directory(root, 0)))
                .start(listener)) {
            Publisher publisher = engine.newPublisher();
            Row row = rule.newRow();
            for (long i = resume(engine.counters().watermark()); ; i++) {
                publisher.publish(lane.fill(row, i));
            }
        }
    }

    private void offerSome() throws IOException {
        Rule rule = lane.rule(ThreadLocalRandom.current().nextInt(10_000)).build();
        long round = ledger.round();
        Path directory = lane.directory(root, round);
        Path next = lane.directory(root, round + 1);
        if (Files.exists(next)) {
            Fixtures.delete(next);
        }
        try (OrderFilter filter = OrderFilter.builder(rule)
                .store(ChronicleStore.at(directory))
                .listener(listener)
                .build()) {
            Row row = rule.newRow();
            long first = resume(filter.counters().watermark());
            for (long i = first; i < first + 100; i++) {
                filter.offer(lane.fill(row, i));
            }
            if (lane == Lane.RECOVERING) {
                Fixtures.copy(directory, next);
            }
        }
        if (lane != Lane.RESIZING) {
            ledger.set(round + 1, lane == Lane.CREATING ? 0 : ledger.delivered());
            Fixtures.delete(directory);
        }
    }

    /** Writes off a row that the last victim stored and did not deliver. */
    private long resume(long watermark) {
        ledger.set(ledger.round(), rowsBefore(watermark));
        return ledger.delivered();
    }
}
