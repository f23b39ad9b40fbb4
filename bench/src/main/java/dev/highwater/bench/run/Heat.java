package dev.highwater.bench.run;

import static dev.highwater.bench.Entrant.AGRONA;
import static dev.highwater.bench.Entrant.ARRAYS;
import static dev.highwater.bench.Entrant.DISRUPTOR;
import static dev.highwater.bench.Entrant.ENGINE;
import static dev.highwater.bench.Entrant.HASH_MAP;
import static dev.highwater.bench.Entrant.LONGS;
import static dev.highwater.bench.Entrant.ROW;

import dev.highwater.bench.Entrant;
import java.util.List;

/** What is run on one workload: for how long, how often, and by whom, in the order that they take turns. */
record Heat(String workload, int warmUpMillions, int timedMillions, int rounds, List<Entrant> entrants) {
    /** Ours and their rivals. Warm-up lasts until the table has stopped growing; short heats get more rounds. */
    static final List<Heat> AGAINST_RIVALS = List.of(
            new Heat("hot", 8, 8, 5, List.of(ARRAYS, LONGS, AGRONA, ROW, ENGINE, DISRUPTOR)),
            new Heat("mid", 4, 4, 3, List.of(ARRAYS, LONGS, AGRONA, ROW)),
            new Heat("wide", 16, 4, 3, List.of(ARRAYS, LONGS, AGRONA, ROW, ENGINE, DISRUPTOR)),
            new Heat("churn", 12, 4, 3, List.of(ARRAYS, LONGS, AGRONA)),
            new Heat("symbols", 8, 8, 3, List.of(ROW, HASH_MAP, ENGINE, DISRUPTOR)),
            new Heat("text", 4, 4, 3, List.of(ROW, HASH_MAP)),
            new Heat("strings", 4, 4, 3, List.of(ROW, HASH_MAP)));

    Heat on(String other) {
        return new Heat(other, warmUpMillions, timedMillions, rounds, entrants);
    }
}
