package dev.highwater.examples.feed;

import dev.highwater.examples.feed.Loopback.Transport;
import dev.highwater.examples.feed.Network.Faults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.agrona.IoUtil;
import org.agrona.concurrent.AgentRunner;
import org.agrona.concurrent.BackoffIdleStrategy;
import org.agrona.concurrent.EpochClock;
import org.agrona.concurrent.IdleStrategy;
import org.agrona.concurrent.SystemEpochClock;

/** Runs a {@link FeedHandler} on a thread of its own, against an exchange on bad lines, and prints its counters. */
public final class FeedDemo {
    private static final Faults FAULTS = new Faults(0.05, 0.2, 2);
    private static final int MESSAGES = 3_000;

    private FeedDemo() {}

    public static void main(String[] args) throws IOException {
        Transport transport = switch (String.join(" ", args)) {
            case "", "ipc" -> Transport.IPC;
            case "udp" -> Transport.UDP;
            default -> throw new IllegalArgumentException("the transport is ipc or udp, not " + List.of(args));
        };
        Path folder = Files.createTempDirectory("feed-demo");
        try (var loopback = new Loopback(Throwable::printStackTrace)) {
            run(loopback, loopback.connect(transport), folder.resolve("feed.state"));
        } finally {
            IoUtil.delete(folder.toFile(), false);
        }
    }

    private static void run(Loopback loopback, Links links, Path state) throws IOException {
        EpochClock clock = SystemEpochClock.INSTANCE;
        var exchange = new Exchange("2025010201", links, new Network(FAULTS, 1, clock), 2, clock);

        FeedCounters counters = FeedCounters.addTo(loopback.aeron());
        var handler = new FeedHandler(links, counters, state, clock);
        try (var runner = new AgentRunner(new BackoffIdleStrategy(), Throwable::printStackTrace, null, handler)) {
            AgentRunner.startOnThread(runner);
            IdleStrategy idle = new BackoffIdleStrategy();
            for (long traded = 0;
                    counters.sequence().get()
                            < Math.max(MESSAGES, exchange.book().sequence()); ) {
                if (exchange.book().sequence() < MESSAGES && clock.time() > traded) {
                    traded = clock.time();
                    exchange.trade();
                }
                idle.idle(exchange.doWork() + loopback.doWork());
            }
        }
        FeedCounters.print(loopback.aeron().countersReader());
        if (!handler.book().equals(exchange.book())) {
            throw new IllegalStateException("the book has " + handler.book() + ", not " + exchange.book());
        }
        System.out.println("The book equals the exchange's: " + handler.book());
    }
}
