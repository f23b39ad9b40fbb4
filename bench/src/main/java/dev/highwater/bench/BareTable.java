package dev.highwater.bench;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import org.agrona.BitUtil;

/**
 * The ceiling for a design like ours: 24-byte slots in one flat buffer off the heap, as full as ours and with bounds
 * checks, and nothing else. It never grows, frees a key, seeds its hash or counts, and it reserves the key 0. Setting:
 * {@code arrays} to touch 64 keys at a time.
 */
final class BareTable implements Contender {
    // slot:  | key | deadline | maximum |

    private static final int SLOT_WORDS = 3;
    private static final int LINE_WORDS = 8;
    private static final int BLOCK = 64;

    private final LongBuffer words;
    private final int end;
    private final int shift;
    private final long expiry;
    private final boolean touches;
    private long watermark = Long.MIN_VALUE;

    /** Keeps the touches from being optimised away. */
    @SuppressWarnings("unused")
    private long sink;

    BareTable(Workload workload, Settings settings) {
        int slots = BitUtil.findNextPositivePowerOfTwo(workload.keys() * (workload.keys() < 1 << 14 ? 4 : 2));
        end = slots * SLOT_WORDS;
        shift = Long.numberOfLeadingZeros(slots - 1);
        words = ByteBuffer.allocateDirect((end + LINE_WORDS) * Long.BYTES)
                .order(ByteOrder.nativeOrder())
                .asLongBuffer();
        expiry = workload.expiry();
        touches = settings.has("arrays");
    }

    @Override
    public long judge(RowBlock rows) {
        long passed = 0;
        for (int from = 0; from < rows.count; from += BLOCK) {
            int to = Math.min(rows.count, from + BLOCK);
            if (touches) {
                touch(rows.keys, from, to);
            }
            for (int i = from; i < to; i++) {
                passed += offer(rows.keys[i], rows.orders[i], rows.times[i]) ? 1 : 0;
            }
        }
        return passed;
    }

    private void touch(long[] keys, int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += words.get(home(keys[i])) + words.get(home(keys[i]) + LINE_WORDS);
        }
        sink = sum;
    }

    private boolean offer(long key, long order, long eventTime) {
        int slot = home(key);
        while (words.get(slot) != key && words.get(slot) != 0) {
            slot = slot + SLOT_WORDS == end ? 0 : slot + SLOT_WORDS;
        }
        watermark = Math.max(watermark, eventTime);
        boolean passes = order >= words.get(slot + 2) || words.get(slot) == 0 || words.get(slot + 1) <= watermark;
        words.put(slot, key).put(slot + 1, watermark + expiry);
        if (passes) {
            words.put(slot + 2, order);
        }
        return passes;
    }

    private int home(long key) {
        return (int) ((key * 0x9E37_79B9_7F4A_7C15L) >>> shift) * SLOT_WORDS;
    }
}
