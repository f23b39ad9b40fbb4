package dev.highwater.internal.time;

import static dev.highwater.internal.time.ClockFollower.UNKNOWN;
import static dev.highwater.internal.time.Tournament.ABSENT;

import dev.highwater.internal.rule.Plan;
import dev.highwater.internal.rule.Times;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

/** Finds the lowest and the highest of the partitions' watermarks, asking as few of their policies as it can. */
final class Standings {
    // Every policy owes an answer at every tick, but the question is put off until the answer matters: before the
    // partition's next row, when it is saved, or when it would be the lowest or the highest. That changes nothing for a
    // built-in policy. Any other is watched after each of its rows: asked at every tick, for as long as it reads the
    // clock to answer.
    //
    // An active partition stands under its last answer, which is a lower bound, so only the lowest has to be asked.
    // Once it moves with the clock it stands under its offset instead, which stays true until its next row. An offset
    // that has become too low is left standing until it wins, which few ever do.

    private final List<Partition> members;
    private final boolean movesBetweenRows;
    private final boolean watches;
    private final List<Partition> watched;
    private final Tournament byWatermark = new Tournament();
    private final Tournament byOffset = new Tournament();

    /**
     * As each last fell idle, and so true when all are. Negated, so that the winner is the one that the clock takes
     * furthest. An unknown offset beats them all.
     */
    private final Tournament idleByOffset = new Tournament();

    private long highestAnswer;
    private long ticks;
    private boolean clockWasRead;

    /** The list is the owner's, who calls {@link #join} or {@link #refileAll} after changing it. */
    Standings(Plan plan, List<Partition> members) {
        this.members = members;
        movesBetweenRows = !plan.builtInPolicy() || plan.policy().usesClock();
        watches = !plan.builtInPolicy() && plan.policy().usesClock();
        watched = new ArrayList<>(watches ? plan.timing().partitionLimit() : 0);
    }

    /** The clock as a policy must be given it. */
    LongSupplier lend(LongSupplier clock) {
        if (!watches) {
            return clock;
        }
        return () -> {
            clockWasRead = true;
            return clock.getAsLong();
        };
    }

    /** Takes in the last of the members. */
    void join(Partition partition, long now) {
        partition.place = members.size() - 1;
        partition.askedAt = ticks;
        if (partition.place < byWatermark.places()) {
            file(partition, now);
        } else {
            refileAll(now);
        }
    }

    /** Takes note of a change to the partition. */
    void file(Partition partition, long now) {
        highestAnswer = Math.max(highestAnswer, partition.watermark);
        if (movesBetweenRows) {
            long offset = partition.offset();
            boolean follows = !partition.idle && offset != UNKNOWN && shift(now, offset) == partition.watermark;
            partition.followsAt = follows ? offset : ABSENT;
            byOffset.lower(partition.place, partition.followsAt);
            if (partition.idle) {
                idleByOffset.set(partition.place, partition.spoken ? -offset : ABSENT);
            }
        }
        byWatermark.set(
                partition.place, partition.idle || partition.followsAt != ABSENT ? ABSENT : partition.watermark);
    }

    void refileAll(long now) {
        byWatermark.clear(members.size());
        byOffset.clear(members.size());
        idleByOffset.clear(members.size());
        highestAnswer = Times.NONE;
        watched.clear();
        for (int i = 0; i < members.size(); i++) {
            Partition partition = members.get(i);
            partition.place = i;
            partition.watched = false;
            watch(partition);
            file(partition, now);
        }
    }

    void tick(long now) {
        ticks++;
        // Many changes cost less in one replay than one by one.
        boolean many = 4 * watched.size() > members.size();
        for (int i = watched.size() - 1; i >= 0; i--) {
            Partition partition = watched.get(i);
            clockWasRead = false;
            if (many) {
                ask(partition);
                highestAnswer = Math.max(highestAnswer, partition.watermark);
                byWatermark.put(partition.place, partition.idle ? ABSENT : partition.watermark);
            } else {
                settle(partition, now);
            }
            if (!clockWasRead) {
                partition.watched = false;
                watched.set(i, watched.get(watched.size() - 1));
                watched.remove(watched.size() - 1);
            }
        }
        if (many) {
            byWatermark.replay();
        }
    }

    /** Gives a row's event time to the partition's policy. The caller files the partition. */
    void report(Partition partition, long eventTime) {
        if (movesBetweenRows) {
            ask(partition);
        }
        partition.raise(partition.policy.reportEvent(eventTime));
        partition.askedAt = ticks;
        watch(partition);
    }

    /** Collects every answer that is owed. */
    void settleAll(long now) {
        for (int i = 0; i < members.size(); i++) {
            settle(members.get(i), now);
        }
    }

    long lowestActive(long now) {
        boolean rose = movesBetweenRows;
        while (rose && byWatermark.lowest() != ABSENT) {
            rose = settle(members.get(byWatermark.winner()), now);
        }
        long offset = lowestOffset();
        return offset == ABSENT ? byWatermark.lowest() : Math.min(byWatermark.lowest(), shift(now, offset));
    }

    /** The highest watermark, given that every partition is idle. */
    long highestIdle(long now) {
        if (idleByOffset.lowest() == UNKNOWN) {
            settleAll(now);
        } else if (idleByOffset.lowest() != ABSENT) {
            settle(members.get(idleByOffset.winner()), now);
        }
        return highestAnswer;
    }

    private long lowestOffset() {
        while (byOffset.lowest() != ABSENT && byOffset.lowest() != members.get(byOffset.winner()).followsAt) {
            byOffset.set(byOffset.winner(), members.get(byOffset.winner()).followsAt);
        }
        return byOffset.lowest();
    }

    private void watch(Partition partition) {
        if (watches && !partition.watched) {
            partition.watched = true;
            watched.add(partition);
        }
    }

    /** Returns whether the partition's watermark rose. */
    private boolean settle(Partition partition, long now) {
        long before = partition.watermark;
        ask(partition);
        if (partition.watermark == before) {
            return false;
        }
        file(partition, now);
        return true;
    }

    private void ask(Partition partition) {
        if (partition.spoken && partition.askedAt != ticks) {
            partition.askedAt = ticks;
            partition.raise(partition.policy.getCurrentWatermark());
        }
    }

    private static long shift(long time, long offset) {
        return offset < 0 ? Times.minus(time, -offset) : Times.plus(time, offset);
    }
}
