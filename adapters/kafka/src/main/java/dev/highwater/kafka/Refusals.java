package dev.highwater.kafka;

import dev.highwater.Rule;
import dev.highwater.WatermarkPolicy;
import java.util.Set;

/** Which of a rule's options cannot work on Kafka. */
final class Refusals {
    private static final Set<String> SUPPORTED = Set.of(
            "keyBy",
            "orderBy",
            "timeUnit",
            "expireAfter",
            "watermark",
            "dropLateRows",
            "dropTies",
            "renewOnPassOnly",
            "resetFall",
            "maxKeys",
            "partitions",
            "idleAfter",
            "maxAhead",
            "clockInRows",
            "expireOnKeyTime",
            "maxJump",
            "silentAfter",
            "reportLosses",
            "firstSequence");

    private static final String IN_STREAMS = "in Kafka Streams";

    private static final String BEHIND =
            "a consumer that is behind would look like silence. Take the clock from the records, with clockInRows";

    private Refusals() {}

    static void requireSupported(Rule rule) {
        refuseIf(
                rule.watermarkPolicy().usesClock() && !rule.hasClockInRows(),
                "a watermark policy that follows the wall clock, such as lagAndLull or realTimeLag,",
                BEHIND
                        + ", or use limitingLag. If your own policy ignores the clock, override its factory's usesClock.");
        refuseIf(rule.idleTimeout().isPresent() && !rule.hasClockInRows(), "idleAfter on the wall clock", BEHIND + ".");
        for (String option : rule.options()) {
            refuseIf(
                    !SUPPORTED.contains(option),
                    option,
                    "each record is answered at once. Use an Engine, or a Resequencer.");
        }
    }

    static void requireSupportedInStreams(Rule rule) {
        requireSupported(rule);
        refuseIf(
                rule.maxKeys().isPresent(),
                "maxKeys",
                IN_STREAMS,
                "a Streams task does not know how many keys are alive. Bound them with expireAfter, or use PartitionFilters.");
        refuseIf(
                rule.watermarkPolicy().equals(WatermarkPolicy.external()),
                "WatermarkPolicy.external()",
                IN_STREAMS,
                "Streams carries no watermarks. Use limitingLag, or PartitionFilters and announceWatermark.");
    }

    /** For a Streams task, which alone knows its guarantee. */
    static void requireSafeToReplay(Rule rule) {
        refuseIf(
                rule.options().contains("maxJump"),
                "maxJump under at_least_once",
                "a stray row that is read again could become its key's maximum. Set processing.guarantee to exactly_once_v2.");
        refuseIf(
                rule.options().contains("resetFall"),
                "resetFall under at_least_once",
                "a row that is read again could hide a restart. Set processing.guarantee to exactly_once_v2.");
        refuseIf(
                rule.options().contains("renewOnPassOnly") && rule.expiry().isPresent(),
                "renewOnPassOnly with an expiry under at_least_once",
                "a stale row that is read again could keep its key alive. Set processing.guarantee to exactly_once_v2.");
    }

    private static void refuseIf(boolean condition, String option, String reason) {
        refuseIf(condition, option, "on Kafka", reason);
    }

    private static void refuseIf(boolean condition, String option, String where, String reason) {
        if (condition) {
            throw new IllegalArgumentException(option + " cannot be used " + where + ": " + reason);
        }
    }
}
