package dev.highwater.bench;

import java.util.PriorityQueue;

/** The rival for sorting: a priority queue of row objects in front of the Agrona loop. */
final class SortingLoop implements Contender {
    private final PriorityQueue<Held> queue = new PriorityQueue<>();
    private final Receipt receipt = new Receipt();
    private final AgronaLoop loop;
    private final long lateness;
    private long watermark = Long.MIN_VALUE;
    private long arrivals;

    private record Held(long time, long arrival, long key, long order) implements Comparable<Held> {
        @Override
        public int compareTo(Held other) {
            return time != other.time ? Long.compare(time, other.time) : Long.compare(arrival, other.arrival);
        }
    }

    SortingLoop(Workload workload) {
        loop = new AgronaLoop(workload);
        lateness = workload.reach();
    }

    @Override
    public long judge(RowBlock rows) {
        for (int i = 0; i < rows.count; i++) {
            offer(rows.keys[i], rows.orders[i], rows.times[i]);
        }
        return receipt.sum();
    }

    private void offer(long key, long order, long eventTime) {
        watermark = Math.max(watermark, eventTime - lateness);
        queue.add(new Held(eventTime, arrivals++, key, order));
        for (Held row = queue.peek(); row != null && row.time <= watermark; row = queue.peek()) {
            queue.remove();
            if (loop.offer(row.key, row.order, row.time)) {
                receipt.row(row.key, row.order);
            }
        }
    }
}
