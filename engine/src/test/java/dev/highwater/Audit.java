package dev.highwater;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.internal.KeyTable;
import dev.highwater.internal.Words;

/** The tests' only way into a filter's insides. A filter must be at rest while it is audited. */
final class Audit {
    private Audit() {}

    /** Fixes the hash seed, so that a failure can be repeated. */
    static <B extends FilterBuilder<B>> B seeded(B builder, long seed) {
        builder.seed = seed;
        return builder;
    }

    /**
     * Checks that every key can be found, and that the wheel has an entry for each.
     *
     * @param exact whether it must have no others, as when no key has been freed behind its back
     */
    static void check(OrderFilter filter, boolean exact) {
        check(filter.pipeline(), filter.counters(), exact);
    }

    static void check(Engine engine, boolean exact) {
        check(engine.pipeline(), engine.counters(), exact);
    }

    private static void check(Pipeline pipeline, Counters counters, boolean exact) {
        KeyTable table = pipeline.table;
        var key = new Words();
        long[] found = {0};
        table.forEach((segment, slot) -> {
            table.keys().read(segment, slot, key);
            long hash = table.hasher().of(key);
            found[0] += table.segmentOf(hash).equals(segment) && table.find(segment, hash, key) == slot ? 1 : 0;
        });
        assertThat(found[0])
                .as("keys that a search finds")
                .isEqualTo(table.size())
                .isEqualTo(counters.keysHeld());
        long timed = pipeline.rule.expiry().isPresent() ? table.size() : 0;
        assertThat(pipeline.sweeper.wheelEntries())
                .as("wheel entries")
                .isBetween(timed, exact ? timed : timed + table.capacity() / 4 + 1);
    }
}
