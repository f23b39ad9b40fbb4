package dev.highwater.codecs.internal.parse;

import dev.highwater.codecs.internal.bytes.Slice;
import org.jspecify.annotations.Nullable;

/** Follows one column's times from one {@link Cycle} into the next. It outlives the readers of a stream. */
public final class Rollover {
    /** The last second of a column that has had no time yet. */
    public static final long NONE = Long.MIN_VALUE;

    private final Cycle cycle;
    private final boolean rolls;
    private long last;
    private @Nullable Rollover lead;

    /** One that does not roll moves no time. It keeps the last all the same, for a later run that does. */
    public Rollover(Cycle cycle, boolean rolls, long last) {
        this.cycle = cycle;
        this.rolls = rolls;
        this.last = last;
    }

    /** Puts this column's first time near the other's, as a clock reading is near its event time. */
    public void startNear(Rollover other) {
        lead = other.cycle == cycle ? other : null;
    }

    public long last() {
        return last;
    }

    /** A parser that puts each time in the cycle where it is nearest to the last; of two, in the later. */
    public TimeParser around(TimeParser parser) {
        return new TimeParser() {
            @Override
            public @Nullable String parse(Slice cell) {
                String problem = parser.parse(cell);
                if (problem == null) {
                    epochSecond = place(parser.epochSecond);
                    nano = parser.nano;
                }
                return problem;
            }
        };
    }

    private long place(long second) {
        long near = last == NONE && lead != null ? lead.last : last;
        long cycles = rolls && near != NONE ? Math.floorDiv(near - second + cycle.seconds / 2, cycle.seconds) : 0;
        last = second + cycles * cycle.seconds;
        return last;
    }
}
