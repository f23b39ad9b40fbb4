package dev.highwater.flink;

import org.apache.flink.api.common.eventtime.TimestampAssigner;

/** Flink's watermark promises no more rows at or before it; ours, none before it. The two ends of long are shared. */
final class FlinkTime {
    static final long NO_TIMESTAMP = TimestampAssigner.NO_TIMESTAMP;

    private FlinkTime() {}

    static long fromFlink(long watermark) {
        return isEnd(watermark) ? watermark : watermark + 1;
    }

    static long toFlink(long watermark) {
        return isEnd(watermark) ? watermark : watermark - 1;
    }

    private static boolean isEnd(long watermark) {
        return watermark == Long.MIN_VALUE || watermark == Long.MAX_VALUE;
    }
}
