package dev.highwater;

/** What the rule decided about a row. Every verdict but {@link #PASS} drops it. */
public enum Verdict {
    /** The row ranks at or above its key's maximum, or the key had none. It is now the maximum. */
    PASS,

    /** The row ranks below its key's maximum. */
    OUT_OF_ORDER,

    /** The row equals its key's maximum, and the rule drops ties. */
    DUPLICATE,

    /** The row is behind the watermark, and the rule drops late rows. */
    LATE,

    /** The row is dated further ahead of the clock than the rule allows, or its sequence has jumped too far. */
    FUTURE,

    /** The row's key is new, and as many keys are alive as the rule allows; or it was held, and made room for another. */
    FULL;

    /** Whether the row goes on. */
    public boolean passed() {
        return this == PASS;
    }
}
