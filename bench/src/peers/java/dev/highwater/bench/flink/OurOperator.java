package dev.highwater.bench.flink;

import dev.highwater.bench.Workload;
import dev.highwater.flink.Highwater;
import dev.highwater.flink.RowFiller;

/** The operator that {@link Highwater#filter} adds to a job. */
public final class OurOperator extends OperatorDriver {
    public OurOperator(Workload workload) {
        super(events ->
                Highwater.filter(events, workload.rule().build(), filler()).passed());
    }

    /** The filler captures its columns, as the manual's does, so that they travel with the rule. */
    private static RowFiller<Event> filler() {
        var key = Workload.KEY;
        var order = Workload.ORDER;
        return (event, row) -> row.set(key, event.key).set(order, event.order);
    }
}
