package dev.highwater.micrometer;

import dev.highwater.Counters;
import dev.highwater.Verdict;
import dev.highwater.WatermarkPolicy;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/**
 * Exports a filter's counters through Micrometer. The registry reads them on its own thread when it is scraped, so no
 * row pays for it. Close the meters with the filter. For any thread.
 */
public final class FilterMeters implements MeterBinder, AutoCloseable {
    private final Counters counters;
    private final Tags tags;
    private final List<Bound> bound = new ArrayList<>();

    private record Bound(MeterRegistry registry, Meter meter) {}

    /** The name tells this filter's meters from those of others in the same registry. */
    public FilterMeters(String name, Counters counters) {
        this.counters = counters;
        tags = Tags.of("filter", name);
    }

    /** Takes the place of any meters that an earlier filter of this name has in the registry. */
    @Override
    public synchronized void bindTo(MeterRegistry registry) {
        for (Verdict verdict : Verdict.values()) {
            Tags withVerdict = tags.and("verdict", verdict.name().toLowerCase(Locale.ROOT));
            counter(registry, "highwater.rows", withVerdict, live -> live.rows(verdict));
        }
        counter(registry, "highwater.late.kept", tags, Counters::lateKept);
        counter(registry, "highwater.restarts", tags, Counters::restarts);
        counter(registry, "highwater.undelivered", tags, Counters::undelivered);
        counter(registry, "highwater.keys.expired", tags, Counters::keysExpired);
        counter(registry, "highwater.keys.forgotten", tags, Counters::keysForgotten);
        counter(registry, "highwater.announcements", tags, Counters::announcements);
        counter(registry, "highwater.resets", tags, Counters::resets);
        counter(registry, "highwater.silences", tags, Counters::silences);
        counter(registry, "highwater.holes.filled", tags, Counters::holesFilled);
        counter(registry, "highwater.numbers.lost", tags, Counters::numbersLost);
        gauge(registry, "highwater.rows.held", Counters::rowsHeld);
        gauge(registry, "highwater.keys.held", Counters::keysHeld);
        gauge(registry, "highwater.partitions", Counters::partitions);
        gauge(registry, "highwater.partitions.idle", Counters::idlePartitions);
        gauge(registry, "highwater.offheap.bytes", Counters::offHeapBytes);
        gauge(registry, "highwater.backlog", Counters::backlog);
        gauge(registry, "highwater.watermark", FilterMeters::watermark);
    }

    /** Removes the meters, except those that a later filter has taken over. They may be bound again. */
    @Override
    @SuppressWarnings("ReferenceEquality") // Meters are equal if their names and tags are.
    public synchronized void close() {
        for (Bound own : bound) {
            if (own.registry().getMeters().stream().anyMatch(meter -> meter == own.meter())) {
                own.registry().remove(own.meter());
            }
        }
        bound.clear();
    }

    private void counter(MeterRegistry registry, String name, Tags labels, ToDoubleFunction<Counters> value) {
        registry.removeByPreFilterId(new Meter.Id(name, labels, null, null, Meter.Type.COUNTER));
        bound.add(new Bound(
                registry,
                FunctionCounter.builder(name, counters, value).tags(labels).register(registry)));
    }

    private void gauge(MeterRegistry registry, String name, ToDoubleFunction<Counters> value) {
        registry.removeByPreFilterId(new Meter.Id(name, tags, null, null, Meter.Type.GAUGE));
        bound.add(new Bound(
                registry, Gauge.builder(name, counters, value).tags(tags).register(registry)));
    }

    /** No watermark is a gap in the chart, not a time in the distant past. */
    private static double watermark(Counters counters) {
        long watermark = counters.watermark();
        return watermark == WatermarkPolicy.NONE ? Double.NaN : (double) watermark;
    }
}
