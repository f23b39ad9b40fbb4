package dev.highwater.bench;

import java.util.ArrayDeque;
import org.agrona.BitUtil;
import org.agrona.collections.Long2ObjectHashMap;
import org.agrona.collections.LongArrayQueue;

/** The rival for waiting: Agrona's map of circular buffers, one for each key, and a queue of deadlines. */
final class Arbiter implements Contender {
    private final Long2ObjectHashMap<Channel> channels = new Long2ObjectHashMap<>();
    private final Receipt receipt = new Receipt();
    private final long patience;

    // For each row that was ever held, in order of arrival: its channel, and its deadline and sequence.
    private final ArrayDeque<Channel> waiters = new ArrayDeque<>();
    private final LongArrayQueue waits = new LongArrayQueue();
    private long alarm = Long.MAX_VALUE;

    private static final class Channel {
        final long key;
        long next;
        int held;

        /** Each held sequence at its own index, modulo the length. Sequences start from 1. */
        long[] buffer = new long[16];

        Channel(long key, long next) {
            this.key = key;
            this.next = next;
        }

        boolean holds(long sequence) {
            return buffer[(int) sequence & (buffer.length - 1)] == sequence;
        }

        /** Returns false for a second copy. */
        boolean hold(long sequence) {
            if (sequence - next >= buffer.length) {
                grow(BitUtil.findNextPositivePowerOfTwo((int) (sequence - next) + 1));
            }
            if (holds(sequence)) {
                return false;
            }
            buffer[(int) sequence & (buffer.length - 1)] = sequence;
            held++;
            return true;
        }

        private void grow(int length) {
            long[] grown = new long[length];
            for (long sequence : buffer) {
                if (sequence >= next) {
                    grown[(int) sequence & (length - 1)] = sequence;
                }
            }
            buffer = grown;
        }
    }

    Arbiter(Workload workload) {
        patience = workload.reach();
    }

    @Override
    public long judge(RowBlock rows) {
        for (int i = 0; i < rows.count; i++) {
            offer(rows.keys[i], rows.orders[i], rows.times[i]);
        }
        return receipt.sum();
    }

    private void offer(long key, long sequence, long now) {
        if (now >= alarm) {
            serveDue(now);
        }
        Channel channel = channels.get(key);
        if (channel == null) {
            channel = new Channel(key, sequence);
            channels.put(key, channel);
        }
        if (sequence == channel.next) {
            receipt.row(key, channel.next++);
            releaseFollowers(channel);
        } else if (sequence > channel.next && channel.hold(sequence)) {
            alarm = Math.min(alarm, now + patience);
            waiters.add(channel);
            waits.addLong(now + patience);
            waits.addLong(sequence);
        }
    }

    private void releaseFollowers(Channel channel) {
        for (; channel.held > 0 && channel.holds(channel.next); channel.held--) {
            receipt.row(channel.key, channel.next++);
        }
    }

    private void serveDue(long now) {
        while (!waits.isEmpty() && waits.peekLong() <= now) {
            waits.pollLong();
            giveUp(waiters.remove(), waits.pollLong());
        }
        alarm = waits.isEmpty() ? Long.MAX_VALUE : waits.peekLong();
    }

    private void giveUp(Channel channel, long through) {
        while (channel.next <= through) {
            long first = channel.next;
            while (!channel.holds(channel.next)) {
                channel.next++;
            }
            receipt.loss(channel.key, first, channel.next - 1);
            releaseFollowers(channel);
        }
    }
}
