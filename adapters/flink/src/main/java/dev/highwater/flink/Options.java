package dev.highwater.flink;

import dev.highwater.Rule;
import dev.highwater.WatermarkPolicy;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.ReadableConfig;

/** What a rule's options mean on Flink, and which of them cannot work there. */
final class Options {
    static final String NOT_IN_BATCH_MODE = "batch mode sorts each key's records, so their arrival order is lost."
            + " Set execution.runtime-mode to STREAMING.";

    private static final Set<String> SUPPORTED = Set.of(
            "keyBy",
            "orderBy",
            "expireAfter",
            "watermark",
            "dropLateRows",
            "dropTies",
            "renewOnPassOnly",
            "resetFall",
            "idleAfter",
            "maxAhead",
            "expireOnKeyTime",
            "maxJump",
            "silentAfter",
            "reportLosses",
            "firstSequence");

    private Options() {}

    /** Whether the rule's policy, rather than the stream, is the source of watermarks. */
    static boolean makesWatermarks(Rule rule) {
        return rule.hasWatermarkPolicy() && !rule.watermarkPolicy().equals(WatermarkPolicy.external());
    }

    static void requireSupported(Rule rule) {
        refuseIf(
                rule.maxKeys().isPresent(),
                "maxKeys",
                "no subtask knows how many keys are alive. Bound the state with expireAfter, or keep it in RocksDB.");
        refuseIf(
                rule.isPartitioned(),
                "partitions",
                "Flink tracks a watermark for each split itself. Give Highwater.watermarks(policy) to the source.");
        refuseIf(
                rule.hasClockInRows(),
                "clockInRows",
                "each subtask would see only some of the readings. Leave it out to use processing time.");
        refuseIf(
                rule.timeUnit() != TimeUnit.MILLISECONDS,
                "timeUnit(" + rule.timeUnit() + ")",
                "Flink's time is in milliseconds. Convert event times, and keep the finer time as an order column.");
        refuseIf(
                rule.idleTimeout().isPresent() && !makesWatermarks(rule),
                "idleAfter with the stream's own watermarks",
                "they are merged before the filter. Use withIdleness at the source, or give the rule a policy.");
        refuseIf(
                rule.maxAhead().isPresent() && !rule.hasWatermarkPolicy(),
                "maxAhead without a watermark policy",
                "a future row would move the stream's watermark before it is dropped. Give the rule a policy, or"
                        + " WatermarkPolicy.external() if the stream's watermarks already ignore such rows.");
        for (String option : rule.options()) {
            refuseIf(
                    !SUPPORTED.contains(option),
                    option,
                    "the operator holds no record back. Use an Engine, or a Resequencer.");
        }
    }

    static void requireStreaming(ReadableConfig job) {
        if (job.get(ExecutionOptions.RUNTIME_MODE) == RuntimeExecutionMode.BATCH) {
            throw new IllegalArgumentException(NOT_IN_BATCH_MODE);
        }
    }

    private static void refuseIf(boolean condition, String option, String reason) {
        if (condition) {
            throw new IllegalArgumentException(option + " cannot be used on Flink: " + reason);
        }
    }
}
