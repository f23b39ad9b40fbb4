package dev.highwater.bench;

/** The on-heap state of a long key. */
final class LongState extends LazyDeadlines.Timed {
    final long key;

    private long maximum;

    LongState(long key, long maximum, long watermark) {
        this.key = key;
        this.maximum = maximum;
        seen = watermark;
    }

    boolean offer(long order, long watermark) {
        seen = watermark;
        if (order < maximum) {
            return false;
        }
        maximum = order;
        return true;
    }
}
