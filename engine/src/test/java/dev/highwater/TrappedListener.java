package dev.highwater;

import dev.highwater.Trap.Site;
import dev.highwater.model.Recorder;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Gives everything to a recorder, and then may throw or stall. */
final class TrappedListener implements Listener {
    /** The handles of the rows that a failed engine gave up. */
    final List<Long> undelivered = new ArrayList<>();

    private final Recorder recorder;
    private final Trap trap;
    private volatile CompletableFuture<Void> stall = CompletableFuture.completedFuture(null);

    TrappedListener(Recorder recorder, Trap trap) {
        this.recorder = recorder;
        this.trap = trap;
    }

    void stall() {
        stall = new CompletableFuture<>();
    }

    void release() {
        stall.complete(null);
    }

    @Override
    public void onRow(RowView row, Verdict verdict) {
        recorder.onRow(row, verdict);
        stall.join();
        trap.pass(Site.ON_ROW);
    }

    @Override
    public void onWatermark(long watermark) {
        recorder.onWatermark(watermark);
        trap.pass(Site.ON_WATERMARK);
    }

    @Override
    public void onExpired(Values key, Values maximum) {
        recorder.onExpired(key, maximum);
        trap.pass(Site.ON_EXPIRED);
    }

    @Override
    public void onForgotten(Values key, Values maximum) {
        recorder.onForgotten(key, maximum);
        trap.pass(Site.ON_FORGOTTEN);
    }

    @Override
    public void onReset() {
        recorder.onReset();
    }

    @Override
    public void onBatchEnd() {
        trap.pass(Site.ON_BATCH_END);
    }

    @Override
    public void onUndelivered(RowView row) {
        undelivered.add(row.handle());
    }
}
