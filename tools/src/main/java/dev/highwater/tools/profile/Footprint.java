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
    private static final long MAX_TRIAL_BYTES = 4 << 20;
    private static final int ROUGH_SLOT_BYTES = 128;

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
        long spillEach = keys == 0 ? 0 : spilled / keys;
        // The table doubles as its keys do, so a small trial scales.
        long trial = liveKeys;
        long scale = 1;
        while (trial * (ROUGH_SLOT_BYTES + spillEach) > MAX_TRIAL_BYTES) {
            trial /= 2;
            scale *= 2;
        }
        long bytes = reserved(rule, trial, spillEach);
        return scale == 1 ? bytes : bytes + 2 * (scale - 1) * (bytes - reserved(rule, trial / 2, spillEach));
    }

    private static long reserved(Rule rule, long keys, long spillEach) {
        try (OrderFilter filter =
                OrderFilter.builder(rule).reserve(keys, keys * spillEach).build()) {
            return filter.counters().offHeapBytes();
        }
    }

    /** Values that do not fit their slot go to a block whose size is a power of two. */
    private static int spillOf(@Nullable Object[] values) {
        int bytes = Long.BYTES;
        boolean fits = true;
        for (Object value : values) {
            int length = lengthOf(value);
            bytes += Long.BYTES + length + length / 7;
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
