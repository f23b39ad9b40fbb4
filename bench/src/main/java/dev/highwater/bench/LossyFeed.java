package dev.highwater.bench;

import java.util.Arrays;
import java.util.SplittableRandom;

/** Messages, numbered key by key and sent one to a tick, as they come out of a network that delays and loses them. */
final class LossyFeed {
    private static final int NOBODY = -1;
    private static final int LOSS_ONE_IN = 100;
    private static final int DISPLACED_ONE_IN = 10;

    /** The share of the reach by which the second line is behind the first. */
    private static final int LAG_DIVISOR = 10;

    private final Workload workload;
    private final SplittableRandom random = new SplittableRandom(1);
    private final long[] sent;

    // The messages on their way, each at the tick when it arrives, modulo the length.
    private final int[] senders;
    private final long[] sequences;
    private final long[] times;

    private long tick;

    LossyFeed(Workload workload) {
        this.workload = workload;
        sent = new long[workload.keys()];
        senders = new int[workload.reach()];
        sequences = new long[senders.length];
        times = new long[senders.length];
        Arrays.fill(senders, NOBODY);
    }

    void fill(RowBlock rows) {
        for (int i = 0; i < rows.count; ) {
            int due = slot(0);
            if (senders[due] != NOBODY) {
                arrive(rows, i++, senders[due], sequences[due], times[due]);
                senders[due] = NOBODY;
                continue;
            }
            int sender = random.nextInt(sent.length);
            if (send(sender, ++sent[sender])) {
                arrive(rows, i++, sender, sent[sender], tick);
            }
            tick++;
        }
    }

    /** Puts any late copy of a message on its way, and returns whether one arrives at once. */
    private boolean send(int sender, long sequence) {
        if (workload.kind() == Workload.Kind.LINES) {
            if (random.nextInt(LOSS_ONE_IN) != 0) {
                delay(slot(senders.length / LAG_DIVISOR), sender, sequence);
            }
            return random.nextInt(LOSS_ONE_IN) != 0;
        }
        if (workload.kind() == Workload.Kind.WHOLE || random.nextInt(DISPLACED_ONE_IN) != 0) {
            return true;
        }
        int slot;
        do {
            slot = slot(random.nextInt(1, senders.length));
        } while (senders[slot] != NOBODY);
        delay(slot, sender, sequence);
        return false;
    }

    private void delay(int slot, int sender, long sequence) {
        senders[slot] = sender;
        sequences[slot] = sequence;
        times[slot] = tick;
    }

    private void arrive(RowBlock rows, int i, int sender, long sequence, long sentAt) {
        rows.keys[i] = RowBlock.scramble(sender);
        rows.orders[i] = sequence;
        rows.times[i] = workload.kind() == Workload.Kind.UNSORTED ? sentAt : tick;
    }

    private int slot(int ticksAhead) {
        return (int) ((tick + ticksAhead) % senders.length);
    }
}
