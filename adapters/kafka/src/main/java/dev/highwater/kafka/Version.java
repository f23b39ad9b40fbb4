package dev.highwater.kafka;

import dev.highwater.StateException;

/** The stored formats. Each wraps the engine's bytes, which have a version of their own. */
enum Version {
    /** A Streams task's three stores. */
    TASK_STORES(1),

    /** A plain consumer's state topic. */
    STATE_TOPIC(1);

    final byte number;

    Version(int number) {
        this.number = (byte) number;
    }

    void requireReadable(byte found) {
        if (found != number) {
            throw new StateException("the state has format version " + found + ", and this release reads version "
                    + number + ". Open it with the release that wrote it, or a later one.");
        }
    }
}
