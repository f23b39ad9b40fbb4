package dev.highwater.flink;

import dev.highwater.InvalidRowException;
import dev.highwater.Judge;
import dev.highwater.Keeper;
import dev.highwater.Rule;
import dev.highwater.Verdict;
import dev.highwater.WatermarkPolicy;
import java.util.Arrays;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.runtime.state.CheckpointableKeyedStateBackend;
import org.apache.flink.runtime.state.KeyedStateBackend;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.apache.flink.runtime.state.heap.HeapKeyedStateBackend;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.Triggerable;
import org.apache.flink.streaming.api.operators.sorted.state.BatchExecutionKeyedStateBackend;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/** Judges the records of a keyed stream. Flink calls it from one thread. */
@SuppressWarnings("NullAway.Init") // Flink ships an operator first and initializes it afterwards.
final class FilterOperator<T> extends AbstractStreamOperator<T>
        implements OneInputStreamOperator<T, T>, BoundedOneInput, Triggerable<Key, VoidNamespace> {
    // This is an operator rather than a KeyedProcessFunction so that it sees every watermark, which it must checkpoint,
    // and reads each record once for both its key and its verdict.
    private static final long serialVersionUID = 1;

    private static final String STATE_NAME = "highwater-keys";
    private static final String TIMERS_NAME = "highwater-expiry";

    private final Rule rule;
    private final RowFiller<T> filler;
    private final OutputTag<Dropped<T>> droppedTag;
    private final News news;
    private final boolean limitsFuture;
    private final boolean stampsRecords;

    private transient Keeper keeper;
    private transient Judge judge;
    private transient RowLoader<T> loader;
    private transient CurrentKey slot;
    private transient KeyGroupWatermarks watermarks;
    private transient RisingClock clock;
    private transient FilterMetrics counts;

    private transient boolean sawLastWatermark;

    /** Null until Flink has sent its last watermark, and under a rule with no expiry. */
    private transient @Nullable RowHorizon rows;

    FilterOperator(Rule rule, RowFiller<T> filler, OutputTag<Dropped<T>> droppedTag, News news) {
        this.rule = rule;
        this.filler = filler;
        this.droppedTag = droppedTag;
        this.news = news;
        limitsFuture = rule.maxAhead().isPresent();
        stampsRecords = Options.makesWatermarks(rule);
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        KeyedStateBackend<Key> backend = getKeyedStateBackend();
        if (backend instanceof BatchExecutionKeyedStateBackend) {
            throw new IllegalStateException(Options.NOT_IN_BATCH_MODE);
        }
        watermarks = new KeyGroupWatermarks(
                context.getOperatorStateStore(),
                ((CheckpointableKeyedStateBackend<Key>) backend).getKeyGroupRange(),
                getRuntimeContext().getTaskInfo().getMaxNumberOfParallelSubtasks(),
                timerStamp());
    }

    @Override
    public void open() throws Exception {
        super.open();
        // processElement sets the key, so Flink need not read the record for it first.
        stateKeySelector1 = null;
        keeper = new Keeper(rule);
        judge = keeper.judge();
        loader = new RowLoader<>(rule, judge, filler);
        clock = new RisingClock(getProcessingTimeService()::getCurrentProcessingTime);
        counts = new FilterMetrics(getMetricGroup());
        var descriptor = new ValueStateDescriptor<>(STATE_NAME, new StateSerializer(rule));
        slot = new CurrentKey(
                getKeyedStateBackend() instanceof HeapKeyedStateBackend,
                getPartitionedState(descriptor),
                getInternalTimerService(TIMERS_NAME, VoidNamespaceSerializer.INSTANCE, this),
                new NewsSender(news, keeper, () -> (Key) getCurrentKey(), counts, output));
        if (watermarks.lacksTimers()) {
            getKeyedStateBackend()
                    .applyToAllKeys(
                            VoidNamespace.INSTANCE,
                            VoidNamespaceSerializer.INSTANCE,
                            descriptor,
                            (key, state) -> scheduleAfresh(state.value()));
        }
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        watermarks.save();
    }

    @Override
    public void processElement(StreamRecord<T> element) {
        T record = element.getValue();
        Key key;
        try {
            key = loader.read(record, element.getTimestamp());
        } catch (InvalidRowException e) {
            counts.unreadable.inc();
            output.collect(droppedTag, element.replace(new Dropped<>(record, null, String.valueOf(e.getMessage()))));
            return;
        }
        setCurrentKey(key);
        long now = limitsFuture ? clock.read() : WatermarkPolicy.NONE;
        Verdict verdict = keeper.offer(slot, watermarks.watermarkOf(key), now, 0);
        counts.count(verdict, judge);
        if (rows != null) {
            rows.onRow(verdict, judge.eventTime());
        }
        if (stampsRecords) {
            element.setTimestamp(judge.eventTime());
        }
        if (verdict.passed()) {
            output.collect(element);
        } else {
            output.collect(droppedTag, element.replace(new Dropped<>(record, verdict, null)));
        }
    }

    @Override
    public void processWatermark(Watermark mark) throws Exception {
        if (!rule.usesEventTime()) {
            super.processWatermark(mark);
        } else if (mark.getTimestamp() == Long.MAX_VALUE) {
            goOnWithoutWatermarks();
        } else {
            advance(mark);
        }
    }

    /** An input that wakes after the last watermark brings no other, so the filter stays idle. */
    @Override
    public void processWatermarkStatus(WatermarkStatus status) throws Exception {
        if (!sawLastWatermark) {
            super.processWatermarkStatus(status);
        }
    }

    /** Flink discards a watermark that follows idleness. */
    @Override
    public void endInput() throws Exception {
        if (rule.usesEventTime()) {
            output.emitWatermarkStatus(WatermarkStatus.ACTIVE);
            advance(Watermark.MAX_WATERMARK);
        }
    }

    @Override
    public void onEventTime(InternalTimer<Key, VoidNamespace> timer) {
        long watermark = watermarks.watermarkOf(timer.getKey());
        if (keeper.onDeadline(slot, rows == null ? watermark : Math.max(watermark, rows.horizon()))) {
            counts.keysExpired.inc();
        }
    }

    @Override
    public void onProcessingTime(InternalTimer<Key, VoidNamespace> timer) {
        throw new IllegalStateException("the filter registers no processing-time timer, but one fired: " + timer);
    }

    /** Says what the keys' timers are set for. A key is freed late if its expiry is shortened, but no silence may be. */
    private long timerStamp() {
        if (rule.options().contains("silentAfter")) {
            return Long.MIN_VALUE | Arrays.hashCode(new Judge(rule).header());
        }
        return rule.expiry().isPresent() ? 1 : KeyGroupWatermarks.NO_TIMERS;
    }

    private void scheduleAfresh(long[] state) {
        slot.schedule(Math.min(judge.silentFrom(state), judge.deadline(state)));
    }

    private void advance(Watermark mark) throws Exception {
        watermarks.advance(FlinkTime.fromFlink(mark.getTimestamp()));
        super.processWatermark(mark);
    }

    /**
     * Flink also sends its last watermark when some inputs have finished and the rest are idle, so rows may follow. No
     * watermark will, so the operators downstream are told not to wait for this one.
     */
    private void goOnWithoutWatermarks() {
        sawLastWatermark = true;
        output.emitWatermarkStatus(WatermarkStatus.IDLE);
        if (rule.expiry().isPresent()) {
            rows = new RowHorizon(rule.expiry().get().toMillis());
            scheduleSweep(rows);
        }
    }

    private void scheduleSweep(RowHorizon horizon) {
        var time = getProcessingTimeService();
        var unused = time.registerTimer(time.getCurrentProcessingTime() + RowHorizon.PERIOD_MILLIS, now -> {
            horizon.endPeriod();
            getTimeServiceManager().orElseThrow().advanceWatermark(new Watermark(FlinkTime.toFlink(horizon.horizon())));
            scheduleSweep(horizon);
        });
    }
}
