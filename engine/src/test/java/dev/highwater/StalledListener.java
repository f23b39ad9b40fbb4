package dev.highwater;

import java.util.concurrent.CompletableFuture;

/** Holds the engine's thread in its first row until it is let go, so that the ring fills. */
class StalledListener extends Log {
    private final CompletableFuture<Void> entered = new CompletableFuture<>();
    private final CompletableFuture<Void> released = new CompletableFuture<>();

    final void awaitStall() {
        entered.join();
    }

    final void release() {
        released.complete(null);
    }

    @Override
    public void onRow(RowView row, Verdict verdict) {
        entered.complete(null);
        released.join();
        super.onRow(row, verdict);
    }
}
