package dev.highwater.internal.core;

import dev.highwater.internal.rule.Shape;

/**
 * Lets a sweep fall behind while it finds mostly live keys, where nothing waits for it but a counter. In a large table
 * each such look is a cache miss that frees nothing.
 */
final class Ration {
    // As in an incremental collector, growth pays for the search. A dead key waits behind one look at each live key, so
    // it is freed by the time that a third as many new ones have come. Looks that find a dead key cost nothing.

    private static final int LOOKS_PER_NEW_KEY = 3;

    /** All that new keys can earn between two sweeps. */
    private static final int MOST = LOOKS_PER_NEW_KEY * Watch.QUIET_INTERVAL;

    private final boolean applies;
    private int looks;

    Ration(Setup setup) {
        // A listener and a store wait for reports, a key limit for room, and whoever reserves wants no growth.
        applies = !setup.shape().has(Shape.REPORTS | Shape.STORES | Shape.REPLACES_DEAD) && setup.reservedKeys() == 0;
    }

    void noteNewKey() {
        earn(LOOKS_PER_NEW_KEY);
    }

    void noteFruitlessLook() {
        looks = Math.max(looks - 1, -MOST);
    }

    /** Asking earns one look, so that dead keys are found in the end though no new ones come. */
    boolean allowsSweep() {
        earn(1);
        return !applies || looks > 0;
    }

    private void earn(int more) {
        looks = Math.min(looks + more, MOST);
    }
}
