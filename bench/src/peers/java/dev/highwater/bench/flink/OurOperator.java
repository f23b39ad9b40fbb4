package dev.highwater.bench.flink;

import dev.highwater.bench.Workload;
import dev.highwater.flink.Highwater;
import dev.highwater.flink.RowFiller;

/** The operator that {@link Highwater#filter} adds to a job. */
public final class OurOperator extends OperatorDriver {
    public OurOperator(Workload workload) {
        super(events -> Highwater.filter(events, workload.rule().build(), fillerFor(workload))
                .passed());
    }

    /** The filler captures its columns, as the manual's does, so that they travel with the rule. */
    private static RowFiller<Event> fillerFor(Workload workload) {
        var key = Workload.KEY;
        var name = Workload.NAME;
        var venue = Workload.VENUE;
        var order = Workload.ORDER;
        var minor = Workload.MINOR;
        if (workload.isText()) {
            return (event, row) -> row.set(name, event.name)
                    .set(venue, event.venue)
                    .set(order, event.order)
                    .set(minor, event.minor);
        }
        return (event, row) -> row.set(key, event.key).set(order, event.order);
    }
}
