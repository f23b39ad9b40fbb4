package dev.highwater.bench.run;

import java.util.List;

/** A line of the comparison: a contender, its name for readers, and the workloads that it runs. */
record Entrant(String spec, String label, List<String> workloads) {
    static final List<String> ALL_WORKLOADS = List.of("hot", "wide", "churn", "text", "strings");
    static final List<String> LONG_KEYS = ALL_WORKLOADS.subList(0, 3);

    static final List<Entrant> ALL = List.of(
            new Entrant("floor", "Memory floor, no rule", LONG_KEYS),
            new Entrant("bare:arrays", "Bare table, touching 64 keys ahead", List.of("wide")),
            new Entrant("bare", "Bare table, a row at a time", List.of("hot", "wide")),
            new Entrant("filter:arrays", "`OrderFilter`, arrays", LONG_KEYS),
            new Entrant("filter", "`OrderFilter`, a call a row", ALL_WORKLOADS),
            new Entrant("engine:batch=64", "`Engine`, batches of 64", ALL_WORKLOADS),
            new Entrant("engine", "`Engine`, a call a row", LONG_KEYS),
            new Entrant("baseline", "Baseline: `HashMap`", ALL_WORKLOADS),
            new Entrant("disruptor:batch=64", "Disruptor + baseline, batches of 64", LONG_KEYS),
            new Entrant("disruptor", "Disruptor + baseline, a call a row", List.of("hot")),
            new Entrant("agrona", "Agrona `Long2ObjectHashMap`", LONG_KEYS),
            new Entrant("chronicle", "Chronicle Map", LONG_KEYS),
            new Entrant("stored", "`OrderFilter` with the Chronicle store", List.of("hot")),
            new Entrant("flink", "Flink keyed operator, alone", LONG_KEYS),
            new Entrant("jet", "Hazelcast Jet `mapStateful`", LONG_KEYS));

    /** Whether it does the whole job, which those that only show a limit do not. */
    boolean isWhole() {
        return !spec.equals("floor") && !spec.startsWith("bare");
    }

    boolean isOurs() {
        return spec.startsWith("filter") || spec.startsWith("engine") || spec.equals("stored");
    }
}
