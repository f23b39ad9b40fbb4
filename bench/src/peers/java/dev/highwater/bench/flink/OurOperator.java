package dev.highwater.bench.flink;

import dev.highwater.Row;
import dev.highwater.bench.Workload;
import dev.highwater.flink.Highwater;
import dev.highwater.flink.RowFiller;

/** The operator that {@link Highwater#filter} adds to a job. */
public final class OurOperator extends OperatorDriver {
    public OurOperator(Workload workload) {
        super(events -> Highwater.filter(events, workload.rule().build(), fillerFor(workload))
                .passed());
    }

    private static RowFiller<Event> fillerFor(Workload workload) {
        return workload.isText() ? OurOperator::fillText : OurOperator::fillLongs;
    }

    private static void fillLongs(Event event, Row row) {
        row.set(Workload.KEY, event.key).set(Workload.ORDER, event.order);
    }

    private static void fillText(Event event, Row row) {
        row.set(Workload.NAME, event.name)
                .set(Workload.VENUE, event.venue)
                .set(Workload.ORDER, event.order)
                .set(Workload.MINOR, event.minor);
    }
}
