package dev.highwater.internal.time;

import dev.highwater.WatermarkPolicy;
import dev.highwater.internal.rule.Times;
import org.jspecify.annotations.Nullable;

/** What is known of one partition. */
final class Partition {
    final int id;
    final WatermarkPolicy policy;

    /** As of the last time the policy was asked. The clock may have taken it further since. */
    long watermark = Times.NONE;

    long silentSince;
    boolean timerStarted;
    boolean spoken;
    boolean idle;

    /** Its index among the members, and so in the {@link Standings}. */
    int place;

    /** The count of ticks when the policy last answered. */
    long askedAt;

    /** Its offset, if it is active and its watermark is the clock plus that. */
    long followsAt = Tournament.ABSENT;

    /** Whether the policy is to be asked at the next tick. */
    boolean watched;

    private final @Nullable ClockFollower follower;

    /** A factory of the user's may give a built-in policy another clock, so then its offset is not believed. */
    Partition(int id, WatermarkPolicy policy, boolean builtIn) {
        this.id = id;
        this.policy = policy;
        follower = builtIn && policy instanceof ClockFollower known ? known : null;
    }

    void raise(long candidate) {
        watermark = Math.max(watermark, candidate);
    }

    /** See {@link ClockFollower}. */
    long offset() {
        return spoken && follower != null ? follower.offset() : ClockFollower.UNKNOWN;
    }
}
