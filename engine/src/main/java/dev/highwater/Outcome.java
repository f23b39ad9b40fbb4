package dev.highwater;

/** A verdict with the way it was reached. These are ints so that the hot path can count and store them directly. */
final class Outcome {
    /** Passed with no live state to compare with. */
    static final int FIRST = 0;

    static final int IN_ORDER = 1;
    static final int RESTART = 2;
    static final int OUT_OF_ORDER = 3;
    static final int DUPLICATE = 4;
    static final int LATE = 5;
    static final int FUTURE = 6;
    static final int FULL = 7;
    static final int COUNT = 8;

    /** Not judged yet, or never. */
    static final int UNDECIDED = -1;

    private static final Verdict[] VERDICTS = {
        Verdict.PASS,
        Verdict.PASS,
        Verdict.PASS,
        Verdict.OUT_OF_ORDER,
        Verdict.DUPLICATE,
        Verdict.LATE,
        Verdict.FUTURE,
        Verdict.FULL
    };

    private Outcome() {}

    static Verdict verdict(int outcome) {
        return VERDICTS[outcome];
    }

    static boolean passed(int outcome) {
        return outcome <= RESTART;
    }

    static boolean wasCompared(int outcome) {
        return outcome >= IN_ORDER && outcome <= DUPLICATE;
    }

    /** Whether the row got as far as its key's state, and may have changed it. */
    static boolean touchedKey(int outcome) {
        return outcome <= DUPLICATE;
    }

    /** A row from the future is dropped before it is measured against the watermark. */
    static boolean isLate(int outcome, long eventTime, long watermark) {
        return Decision.isLate(eventTime, watermark) && outcome != FUTURE;
    }
}
