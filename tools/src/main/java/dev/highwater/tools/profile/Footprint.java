package dev.highwater.tools.profile;

import dev.highwater.Column;
import dev.highwater.Order;
import dev.highwater.OrderFilter;
import dev.highwater.Rule;
import java.math.BigDecimal;
import java.time.Duration;
import org.agrona.BitUtil;
import org.jspecify.annotations.Nullable;

/** Says how much memory a filter needs for some keys like those it has seen, by asking a real one to reserve it. */
final class Footprint {
    private static final int LONGEST_INLINE_TEXT = 28;

    /** From this size on, a filter's memory doubles as its keys do, so a trial scales. */
    private static final long TRIAL_BYTES = 8 << 20;

    private long keys;
    private long spilled;

    /** Takes the values of the row that starts a key's life. */
    void add(@Nullable Object[] key, @Nullable Object[] order) {
        keys++;
        spilled += spillOf(key) + spillOf(order);
    }

    /** Takes only the columns from the given rule. Keys that expire also need the timer wheel. */
    long bytesFor(Rule given, boolean expire, long liveKeys) {
        Rule.Builder builder = Rule.builder()
                .keyBy(given.keyColumns().toArray(Column[]::new))
                .orderBy(given.orders().toArray(Order[]::new));
        Rule rule = (expire ? builder.expireAfter(Duration.ofDays(1)) : builder).build();
        long spill = keys == 0 ? 0 : spilled / keys * liveKeys;
        long before = 0;
        for (long scale = Long.highestOneBit(liveKeys >> 10); scale > 1; scale /= 2) {
            long bytes = reserved(rule, liveKeys / scale);
            if (bytes >= TRIAL_BYTES) {
                return spill + bytes + 2 * (scale - 1) * (bytes - before);
            }
            before = bytes;
        }
        return spill + reserved(rule, liveKeys);
    }

    private static long reserved(Rule rule, long keys) {
        try (OrderFilter filter = OrderFilter.builder(rule).reserve(keys).build()) {
            return filter.counters().offHeapBytes();
        }
    }

    /** Values that do not fit their slot go to a block whose size is a power of two, at seven bytes a word. */
    private static int spillOf(@Nullable Object[] values) {
        int bytes = Long.BYTES;
        boolean fits = true;
        for (Object value : values) {
            int length = lengthOf(value);
            bytes += Long.BYTES * (value == null ? 2 : Math.max(1, (length + 6) / 7));
            fits &= value != null && length <= LONGEST_INLINE_TEXT;
        }
        return fits ? 0 : BitUtil.findNextPositivePowerOfTwo(bytes);
    }

    /** Roughly the bytes of a value whose length varies, or else 0. */
    static int lengthOf(@Nullable Object value) {
        if (value instanceof String text) {
            return text.length();
        }
        if (value instanceof BigDecimal number) {
            return number.precision() / 2;
        }
        return value instanceof byte[] bytes ? bytes.length : 0;
    }
}
