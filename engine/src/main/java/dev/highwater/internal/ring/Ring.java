package dev.highwater.internal.ring;

import com.lmax.disruptor.BusySpinWaitStrategy;
import com.lmax.disruptor.InsufficientCapacityException;
import com.lmax.disruptor.MultiProducerSequencer;
import com.lmax.disruptor.Sequence;
import com.lmax.disruptor.Sequencer;
import com.lmax.disruptor.SingleProducerSequencer;
import dev.highwater.internal.rule.Plan;

/** Who may use which slot: a Disruptor sequencer with one consumer. Nothing here waits. */
public final class Ring {
    // The sequencer is used bare. The Disruptor's own processors and blocking claims cannot be told that the other
    // side has failed, and its shutdown can lose rows, so the waiting on both sides is ours and watches the Gate.

    /** What a claim returns when there is no room. */
    static final long FULL = -1;

    /** A power of two, so that a run which begins at a multiple of it does not wrap. */
    private static final int RUN = 64;

    final Slots slots;
    final Turns turns = new Turns();

    private final Sequencer sequencer;
    private final boolean singlePublisher;
    private final Sequence released = new Sequence();

    public Ring(Plan plan, int size, int maxRowBytes, boolean singlePublisher) {
        this.singlePublisher = singlePublisher;
        slots = new Slots(plan, size, maxRowBytes);
        // Nobody waits on this strategy; it is the one whose signal costs nothing.
        var noSignal = new BusySpinWaitStrategy();
        sequencer = singlePublisher
                ? new SingleProducerSequencer(size, noSignal)
                : new MultiProducerSequencer(size, noSignal);
        sequencer.addGatingSequences(released);
    }

    public int size() {
        return sequencer.getBufferSize();
    }

    /** Returns the first of this many sequences, which must then be published, or {@link #FULL}. */
    long tryClaim(int count) {
        try {
            return sequencer.tryNext(count) - count + 1;
        } catch (InsufficientCapacityException e) {
            return FULL;
        }
    }

    void publish(long first, int count) {
        sequencer.publish(first, first + count - 1);
    }

    /**
     * Given the first sequence not yet claimed, has a single publisher take over a run of slots, if one begins there and
     * is free. The consumer's core read them last, and winning them back a row at a time would wait for each cache line.
     * To be called before the open claim is published, since after that another thread may take over the publisher.
     */
    void lookAhead(long next) {
        if ((next & (RUN - 1)) == 0 && singlePublisher && sequencer.hasAvailableCapacity(RUN)) {
            slots.takeOver(next, RUN);
        }
    }

    /** One past the last sequence handed out. With a single publisher, one past the last published. */
    long claimed() {
        return sequencer.getCursor() + 1;
    }

    /** How many slots from this one on can be read, up to the limit. */
    int available(long from, int limit) {
        long last = Math.min(sequencer.getCursor(), from + limit - 1);
        return (int) (sequencer.getHighestPublishedSequence(from, last) - from + 1);
    }

    /** Gives back every slot before this sequence. */
    void release(long upTo) {
        released.set(upTo - 1);
    }

    /** The first sequence not given back. */
    long released() {
        return released.get() + 1;
    }

    long backlog() {
        long from = released();
        return Math.min(claimed() - from, size());
    }
}
