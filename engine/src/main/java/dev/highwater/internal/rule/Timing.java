package dev.highwater.internal.rule;

import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * What a rule's times mean, and how its partitions are set up. Stored state records this.
 *
 * @param policyKind names the layout of the policy's saved state, which is handed only to a policy of the same kind
 */
public record Timing(
        TimeUnit unit,
        boolean usesEventTime,
        boolean clockInRows,
        boolean partitioned,
        String policyKind,
        List<Integer> declaredPartitions) {
    public static final int MAX_PARTITIONS = 1024;

    /** Whether clock readings go on from those of the rule that saved some state. */
    public boolean continuesClockOf(Timing saved) {
        return clockInRows && saved.clockInRows && unit == saved.unit;
    }

    /** How many partitions there can be. */
    public int partitionLimit() {
        return partitioned ? MAX_PARTITIONS : 1;
    }
}
