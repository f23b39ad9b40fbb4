package dev.highwater.internal.rule;

import dev.highwater.Verdict;

/** A verdict with the way it was reached. These are ints so that the hot path can count and store them directly. */
public final class Outcome {
    /** Passed with no live state to compare with. */
    public static final int FIRST = 0;

    public static final int IN_ORDER = 1;
    public static final int RESTART = 2;
    public static final int OUT_OF_ORDER = 3;
    public static final int DUPLICATE = 4;

    /** Jumped too far ahead of its key. */
    public static final int STRAY = 5;

    public static final int LATE = 6;
    public static final int FUTURE = 7;
    public static final int FULL = 8;
    public static final int COUNT = 9;

    /** Not judged yet, or never. */
    public static final int UNDECIDED = -1;

    /** No verdict yet: the row is held back. */
    public static final int HELD = COUNT;

    /** The row was held, and has met a limit and been reported already. */
    public static final int RELEASED = COUNT + 1;

    private static final Verdict[] VERDICTS = {
        Verdict.PASS,
        Verdict.PASS,
        Verdict.PASS,
        Verdict.OUT_OF_ORDER,
        Verdict.DUPLICATE,
        Verdict.FUTURE,
        Verdict.LATE,
        Verdict.FUTURE,
        Verdict.FULL
    };

    private Outcome() {}

    public static Verdict verdict(int outcome) {
        return passed(outcome) ? Verdict.PASS : VERDICTS[outcome];
    }

    public static boolean passed(int outcome) {
        return outcome <= RESTART;
    }

    public static boolean wasCompared(int outcome) {
        return outcome >= IN_ORDER && outcome <= STRAY;
    }

    /** A row from the future is dropped before it is measured against the watermark. */
    public static boolean isLate(int outcome, long eventTime, long watermark) {
        return Decision.isLate(eventTime, watermark) && outcome != FUTURE;
    }
}
