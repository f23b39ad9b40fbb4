package dev.highwater.tools.profile.measure;

/** One key's series that ought to rise, and how it goes on after a fall. */
final class Climb {
    long top = Long.MIN_VALUE;

    /** The event time of the row that set the top. */
    long topTime = Long.MIN_VALUE;

    /** How many values have risen, one after another, since a fall, the first one included. */
    int run;

    /** How many values have been back at the top during the run, without ending it. */
    int returns;

    /** The row and the value with which the run began. */
    long landingRow;

    long landing;
    private long last;

    void step(long value, Arrival row) {
        if (value >= top) {
            startAfresh(value, row);
        } else if (run == 0 || value < landing) {
            landingRow = row.number;
            landing = value;
            last = value;
            run = 1;
        } else if (value > last) {
            last = value;
            run++;
        }
    }

    void forget() {
        top = Long.MIN_VALUE;
    }

    void startAfresh(long value, Arrival row) {
        top = value;
        topTime = row.time;
        run = 0;
        returns = 0;
    }

    /** How far the series fell before the present run, or 0. */
    long fall() {
        return run == 0 ? 0 : Spans.between(landing, top);
    }
}
