package dev.highwater.internal.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.table.KeyTable;

/** Checks the insides of a pipeline that is at rest. */
public final class PipelineAudit {
    private PipelineAudit() {}

    /**
     * Checks that every key can be found, and that the wheel has an entry for each, unless it is being filled afresh.
     *
     * @param exact whether it must have no others, as when no key has been freed behind its back
     */
    @SuppressWarnings("ReferenceEquality")
    public static void check(Pipeline pipeline, long keysHeld, boolean exact) {
        KeyTable table = pipeline.table;
        Entry life = pipeline.plan.newEntry();
        long[] found = {0};
        table.forEach((words, slot) -> {
            table.read(words, slot, life);
            long hash = pipeline.table.hash(life);
            int searched = table.find(words, hash, life);
            found[0] += table.wordsOf(hash) == words && table.hashAt(words, slot) == hash && searched == slot ? 1 : 0;
        });
        assertThat(found[0])
                .as("keys that a search finds")
                .isEqualTo(table.size())
                .isEqualTo(keysHeld);
        long timed = pipeline.plan.decision().expiry().isFinite() ? table.size() : 0;
        assertThat(pipeline.sweeper.wheel.size())
                .as("wheel entries")
                .isBetween(
                        pipeline.sweeper.isRefilling() ? 0 : timed, exact ? timed : timed + table.capacity() / 4 + 1);
    }
}
