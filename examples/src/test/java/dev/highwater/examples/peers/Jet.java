package dev.highwater.examples.peers;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.hazelcast.jet.Traverser;
import com.hazelcast.jet.core.EventTimeMapper;
import com.hazelcast.jet.core.EventTimePolicy;
import com.hazelcast.jet.core.Watermark;
import com.hazelcast.jet.core.WatermarkPolicy;
import dev.highwater.examples.peers.Feed.Arrival;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

/** Jet's own mapper on a hand-set clock, which notes the rows and watermarks that it emits. No member is started. */
final class Jet {
    /** Jet tells the next stage that a whole source is idle with this watermark, which is not a time. */
    private static final long IDLE_MESSAGE = Long.MAX_VALUE;

    final List<String> emitted = new ArrayList<>();
    private final EventTimeMapper<Long> mapper;
    private long watermark = Long.MIN_VALUE;

    Jet(int partitions, long lag, long idle, long step) {
        mapper = new EventTimeMapper<>(
                EventTimePolicy.eventTimePolicy(Long::longValue, WatermarkPolicy.limitingLag(lag), step, 0, idle));
        callAt(Feed.START, "addPartitions", partitions);
    }

    /** Jet looks at the clock between rows only when its source asks, so this asks before each. */
    void take(Arrival arrival) {
        takeAtOnce(new Arrival(arrival.clock(), -1, 0));
        if (arrival.isRow()) {
            takeAtOnce(arrival);
        }
    }

    void takeAtOnce(Arrival arrival) {
        Long event = arrival.isRow() ? arrival.eventTime() : null;
        long now = MILLISECONDS.toNanos(arrival.clock());
        note(mapper.flatMapEvent(now, event, arrival.partition(), EventTimeMapper.NO_NATIVE_TIME));
    }

    void remove(long clock, int partition) {
        note((Traverser<?>) callAt(clock, "removePartition", partition));
    }

    long watermark() {
        return watermark;
    }

    private void note(Traverser<?> items) {
        for (Object item = items.next(); item != null; item = items.next()) {
            if (!(item instanceof Watermark mark)) {
                emitted.add("row " + item);
            } else if (mark.timestamp() != IDLE_MESSAGE) {
                watermark = mark.timestamp();
                emitted.add("watermark " + watermark);
            }
        }
    }

    /** The public forms of these methods read the system clock. */
    private Object callAt(long clock, String name, int argument) {
        try {
            Method method = EventTimeMapper.class.getDeclaredMethod(name, long.class, int.class);
            method.setAccessible(true);
            return method.invoke(mapper, MILLISECONDS.toNanos(clock), argument);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("EventTimeMapper." + name + " has changed", e);
        }
    }
}
