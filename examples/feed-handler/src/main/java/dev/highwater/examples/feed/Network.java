package dev.highwater.examples.feed;

import dev.highwater.examples.feed.Links.Link;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.EpochClock;
import org.agrona.concurrent.UnsafeBuffer;

/** Loses and delays an exchange's packets by seeded chance. Aeron itself would deliver them all, and in order. */
final class Network {
    /** The chances that a line loses a packet and that a request is lost, and the longest delay, which reorders. */
    record Faults(double lineLoss, double requestLoss, int maxDelayMs) {}

    private record Delayed(long due, Link link, DirectBuffer packet) {}

    private final Queue<Delayed> inFlight = new PriorityQueue<>(Comparator.comparingLong(Delayed::due));
    private final Random random;
    private final EpochClock clock;
    private Faults faults;

    Network(Faults faults, long seed, EpochClock clock) {
        this.faults = faults;
        this.clock = clock;
        random = new Random(seed);
    }

    void suffer(Faults faults) {
        this.faults = faults;
    }

    boolean losesRequest() {
        return random.nextDouble() < faults.requestLoss();
    }

    void sendOrLose(Link line, byte[] packet) {
        if (random.nextDouble() >= faults.lineLoss()) {
            send(line, packet);
        }
    }

    void send(Link link, byte[] packet) {
        inFlight.add(
                new Delayed(clock.time() + random.nextInt(faults.maxDelayMs() + 1), link, new UnsafeBuffer(packet)));
    }

    /** Hands Aeron the packets that are due. One that it refuses is one more loss. */
    int deliver() {
        int count = 0;
        for (; !inFlight.isEmpty() && inFlight.element().due() <= clock.time(); count++) {
            Delayed next = inFlight.remove();
            next.link().publication().offer(next.packet());
        }
        return count;
    }
}
