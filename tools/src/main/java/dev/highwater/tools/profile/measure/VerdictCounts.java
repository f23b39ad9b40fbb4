package dev.highwater.tools.profile.measure;

import dev.highwater.Verdict;
import java.util.Arrays;

/** The rows by verdict. With a sample of the keys, the verdicts that depend on a key share out the exact number of such rows. */
final class VerdictCounts {
    private final long[] screened = new long[Verdict.values().length];
    private final long[] weighed = new long[screened.length];
    private long judged;

    /** Counts a row that was dropped before its key could matter. */
    void addScreened(Verdict verdict) {
        screened[indexOf(verdict)]++;
    }

    /** Counts any other row, whether or not its key is followed. */
    void addJudged() {
        judged++;
    }

    /** Takes the verdict on such a row, of a key that stands for this many. */
    void weigh(Verdict verdict, long weight) {
        weighed[indexOf(verdict)] += weight;
    }

    long rows(Verdict verdict) {
        if (verdict != Verdict.PASS) {
            return screened[indexOf(verdict)] + shareOf(verdict);
        }
        long dropped = Arrays.stream(Verdict.values())
                .filter(other -> !other.passed())
                .mapToLong(this::shareOf)
                .sum();
        return Math.max(0, judged - dropped);
    }

    /** Whether any of the verdict's rows can have depended on their key. */
    boolean dependsOnKeys(Verdict verdict) {
        return (verdict != Verdict.LATE && verdict != Verdict.FUTURE) || weighed[indexOf(verdict)] > 0;
    }

    private long shareOf(Verdict verdict) {
        double all = (double) Arrays.stream(weighed).sum();
        return Math.round((double) weighed[indexOf(verdict)] * ((double) judged / all));
    }

    @SuppressWarnings("EnumOrdinal")
    private static int indexOf(Verdict verdict) {
        return verdict.ordinal();
    }
}
