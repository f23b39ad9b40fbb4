package dev.highwater.tools.profile.measure;

/** Where one key's sequence stands, and its last step, which may yet prove to be a stray. */
final class Count {
    static final long NONE = -1;

    /** A hash of the order values before the sequence. */
    long session;

    long top = NONE;

    /** How far the top is ahead of the one before it, and the row that took it there. */
    long step;

    long stepRow;

    /** The last of the values that have carried on from before the step, and how many have. */
    long carriedTo;

    int carried;

    void moveTo(long value, long step, long row) {
        carriedTo = top;
        carried = 0;
        top = value;
        this.step = step;
        stepRow = row;
    }
}
