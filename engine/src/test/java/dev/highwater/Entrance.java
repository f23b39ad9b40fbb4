package dev.highwater;

import java.util.List;

/** The ways for a row to reach the rule. */
enum Entrance {
    ROW,
    LONGS,
    ARRAYS,
    SILENT_ROW,
    SILENT_LONGS,
    SILENT_ARRAYS,
    SINGLE_PUBLISHER,
    MANY_PUBLISHERS,
    JUDGE;

    static final List<Entrance> FOR_ANY_RULE = List.of(ROW, SILENT_ROW, SINGLE_PUBLISHER, MANY_PUBLISHERS);
    static final List<Entrance> FOR_LONGS = List.of(LONGS, ARRAYS, SILENT_LONGS, SILENT_ARRAYS);

    boolean isEngine() {
        return this == SINGLE_PUBLISHER || this == MANY_PUBLISHERS;
    }

    boolean isArrays() {
        return this == ARRAYS || this == SILENT_ARRAYS;
    }

    boolean hasListener() {
        return this != SILENT_ROW && this != SILENT_LONGS && this != SILENT_ARRAYS && this != JUDGE;
    }

    boolean takesRows() {
        return !FOR_LONGS.contains(this);
    }
}
