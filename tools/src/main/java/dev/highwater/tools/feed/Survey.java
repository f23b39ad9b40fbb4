package dev.highwater.tools.feed;

import dev.highwater.Keeper;

/**
 * A report that keeps the keys itself, so that the engine holds one at most. Watermarks and the verdicts {@code late} and
 * {@code future} are the rule's; every other verdict is for the survey to decide.
 */
public interface Survey extends Report {
    /** The next record announces that this key, in its {@linkplain Keeper#keyBytes() byte form}, starts again. */
    void onRestart(byte[] key);
}
