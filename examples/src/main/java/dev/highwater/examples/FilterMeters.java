package dev.highwater.examples;

import dev.highwater.Counters;
import dev.highwater.Verdict;
import dev.highwater.WatermarkPolicy;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/**
 * Exports a filter's counters through Micrometer. The registry reads them on its own thread when it is scraped, so no
 * row pays for it. It holds them weakly, so the meters last as long as the filter does.
 */
public final class FilterMeters implements MeterBinder {
    private final Counters counters;
    private final Tags tags;

    /** The name tells this filter's meters from those of others in the same registry. */
    public FilterMeters(String name, Counters counters) {
        this.counters = counters;
        tags = Tags.of("filter", name);
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        for (Verdict verdict : Verdict.values()) {
            Tags withVerdict = tags.and("verdict", verdict.name().toLowerCase(Locale.ROOT));
            registry.more().counter("highwater.rows", withVerdict, counters, live -> live.rows(verdict));
        }
        counter(registry, "late.kept", Counters::lateKept);
        counter(registry, "restarts", Counters::restarts);
        counter(registry, "undelivered", Counters::undelivered);
        counter(registry, "keys.expired", Counters::keysExpired);
        counter(registry, "keys.forgotten", Counters::keysForgotten);
        counter(registry, "announcements", Counters::announcements);
        counter(registry, "resets", Counters::resets);
        gauge(registry, "keys.held", Counters::keysHeld);
        gauge(registry, "partitions", Counters::partitions);
        gauge(registry, "partitions.idle", Counters::idlePartitions);
        gauge(registry, "offheap.bytes", Counters::offHeapBytes);
        gauge(registry, "backlog", Counters::backlog);
        gauge(registry, "watermark", FilterMeters::watermark);
    }

    private void counter(MeterRegistry registry, String name, ToDoubleFunction<Counters> value) {
        registry.more().counter("highwater." + name, tags, counters, value);
    }

    private void gauge(MeterRegistry registry, String name, ToDoubleFunction<Counters> value) {
        registry.gauge("highwater." + name, tags, counters, value);
    }

    /** No watermark is a gap in the chart, not a time in the distant past. */
    private static double watermark(Counters counters) {
        long watermark = counters.watermark();
        return watermark == WatermarkPolicy.NONE ? Double.NaN : (double) watermark;
    }
}
