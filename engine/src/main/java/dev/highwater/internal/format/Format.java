package dev.highwater.internal.format;

import dev.highwater.StateException;

/**
 * The engine's stored formats. Each has a version of its own, and reads every earlier one. A format that gains a version
 * goes on writing the old one for a rule that needs nothing newer, so that an older release can still open it.
 *
 * <p>Version 2 of each lets a key have notes, and that of a snapshot has held rows too.
 */
public enum Format {
    /** A snapshot's file. */
    SNAPSHOT(2),

    /** The header, progress, keys and values in a store. */
    STORE(2),

    /** The header, keys and states that a host such as Flink keeps. */
    HOST_STATE(2);

    private final int version;

    Format(int version) {
        this.version = version;
    }

    /** Returns the version that it is given. */
    int requireReadable(int found) {
        if (found < 1 || found > version) {
            throw new StateException("it has format version " + found + ", and this release reads up to version "
                    + version + ". Open it with the release that wrote it, or a later one.");
        }
        return found;
    }
}
