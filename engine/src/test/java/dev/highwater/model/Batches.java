package dev.highwater.model;

import java.util.List;

/** Cuts a stream into batches. */
public final class Batches {
    private Batches() {}

    /** How many steps from this one on can go in one call: a command, or rows that can share a clock reading. */
    public static int size(Spec spec, List<Step> steps, int from, int limit) {
        Step first = steps.get(from);
        long rows = steps.subList(from, steps.size()).stream()
                .limit(limit)
                .takeWhile(step -> step.kind() == Step.Kind.ROW)
                .takeWhile(step -> !spec.usesWallClock() || step.clock() == first.clock())
                .count();
        return (int) Math.max(1, rows);
    }
}
