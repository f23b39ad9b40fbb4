package dev.highwater.model;

import java.util.List;

/** Cuts a stream into batches. */
public final class Batches {
    private Batches() {}

    /** How many steps from this one on can go in one call: a command, or rows that can share a clock reading. */
    public static int size(Spec spec, List<Step> steps, int from, int limit) {
        Step first = steps.get(from);
        int rows = 0;
        while (rows < limit && from + rows < steps.size() && canJoin(spec, first, steps.get(from + rows))) {
            rows++;
        }
        return Math.max(1, rows);
    }

    private static boolean canJoin(Spec spec, Step first, Step step) {
        return step.kind() == Step.Kind.ROW && (!spec.usesWallClock() || step.clock() == first.clock());
    }
}
