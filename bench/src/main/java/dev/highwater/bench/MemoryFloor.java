package dev.highwater.bench;

/** No rule at all: one random read and write per row, in 32 bytes per live key. Nothing real can be faster. */
final class MemoryFloor implements Contender {
    private static final int SLOT_WORDS = 4;

    private final long[] memory;
    private final long slots;

    MemoryFloor(Workload workload) {
        slots = workload.liveKeys();
        memory = new long[Math.toIntExact(slots * SLOT_WORDS)];
    }

    /** It judges nothing, so its count is not checked. */
    @Override
    public long judge(RowBlock rows) {
        for (int i = 0; i < rows.count; i++) {
            memory[(int) (((rows.keys[i] >>> 32) * slots) >>> 32) * SLOT_WORDS] += rows.orders[i];
        }
        return rows.count;
    }
}
