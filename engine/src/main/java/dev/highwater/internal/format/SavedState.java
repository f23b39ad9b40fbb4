package dev.highwater.internal.format;

/** All that a snapshot holds. Nothing in it is ever changed. */
@SuppressWarnings("ArrayRecordComponent")
public record SavedState(SavedRule rule, byte[] timeline, byte[] position, SavedKeys keys, SavedRows rows) {}
