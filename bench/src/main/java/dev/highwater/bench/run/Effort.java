package dev.highwater.bench.run;

import dev.highwater.bench.Workload;

/** How hard to measure. A brief run takes the same steps, mostly in one JVM, and only its pass counts mean anything. */
public enum Effort {
    FULL,
    BRIEF;

    int rounds(int full) {
        return this == FULL ? full : 1;
    }

    /** Rows are generated, and timed, this many at a time. */
    int blockRows() {
        return this == FULL ? 250_000 : 10_000;
    }

    int blocks(int millionRows) {
        return this == FULL ? millionRows * 1_000_000 / blockRows() : 2;
    }

    int scale(int count) {
        return this == FULL ? count : count / 1000;
    }

    Workload scale(Workload workload) {
        return this == FULL ? workload : workload.miniature();
    }
}
