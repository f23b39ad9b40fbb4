package dev.highwater.bench.run;

import dev.highwater.bench.Workload;

/** How hard to measure. A brief run takes the same steps, in one JVM, and only its pass counts mean anything. */
public enum Effort {
    FULL,
    BRIEF;

    int rounds() {
        return this == FULL ? 3 : 1;
    }

    /** Rows are generated, and timed, this many at a time. */
    int blockRows() {
        return this == FULL ? 1_000_000 : 10_000;
    }

    int scale(int count) {
        return this == FULL ? count : count / 1000;
    }

    Workload scale(Workload workload) {
        return this == FULL ? workload : workload.miniature();
    }

    int warmUpBlocks(Workload workload) {
        return this == FULL ? (int) (workload.warmUpRows() / blockRows()) : 2;
    }

    /** More for the workload whose blocks take only milliseconds. */
    int timedBlocks(Workload workload) {
        return this == BRIEF ? 1 : workload.name().equals("hot") ? 40 : 8;
    }
}
