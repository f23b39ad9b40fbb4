package dev.highwater.chronicle;

import java.io.IOException;

/** A reason not to use a store, with its remedy, worded to follow the store's path. */
final class Refusal extends IOException {
    private static final long serialVersionUID = 1;

    Refusal(String message) {
        super(message);
    }

    static Refusal damaged(String evidence) {
        return new Refusal("it is damaged: " + evidence + ". Restore a backup, or start afresh.");
    }
}
