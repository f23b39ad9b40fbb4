package dev.highwater;

import dev.highwater.internal.core.PipelineAudit;

/** The tests' only way into a filter's insides. A filter must be at rest while it is audited. */
final class Audit {
    private Audit() {}

    /** Fixes the hash seed, so that a failure can be repeated. One seed in four runs the templates unstamped. */
    static <B extends FilterBuilder<B>> B seeded(B builder, long seed) {
        builder.seed = seed;
        builder.stamped = seed % 4 != 0;
        return builder;
    }

    /** See {@link PipelineAudit#check}. */
    static void check(OrderFilter filter, boolean exact) {
        PipelineAudit.check(filter.pipeline(), filter.counters().keysHeld(), exact);
    }

    static void check(Resequencer filter) {
        PipelineAudit.check(filter.pipeline(), filter.counters().keysHeld(), false);
    }

    static void check(Engine engine, boolean exact) {
        PipelineAudit.check(engine.pipeline(), engine.counters().keysHeld(), exact);
    }
}
