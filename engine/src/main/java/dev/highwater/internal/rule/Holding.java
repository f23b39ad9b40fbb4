package dev.highwater.internal.rule;

/**
 * How a rule that holds rows goes about it. Each span is on the clock, and is {@link Times#FOREVER} if it is not set.
 *
 * @param patience how long a row waits for the gap before it
 */
public record Holding(
        long patience,
        long askAfter,
        long askEvery,
        boolean stalls,
        boolean awaitsResume,
        long maxRows,
        long maxBytes) {
    public boolean usesClock() {
        return patience != Times.FOREVER || asks();
    }

    public boolean asks() {
        return askAfter != Times.FOREVER;
    }

    public boolean isOverLimit(long rows, long bytes) {
        return rows > maxRows || bytes > maxBytes;
    }
}
