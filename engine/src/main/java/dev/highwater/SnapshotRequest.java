package dev.highwater;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Carries a snapshot, or the reason there is none, from the filter's thread back to the one that asked. */
final class SnapshotRequest {
    final byte[] position;

    private volatile @Nullable Snapshot snapshot;
    private volatile @Nullable StateException refusal;

    SnapshotRequest(byte[] position) {
        this.position = position.clone();
    }

    void complete(Snapshot snapshot) {
        this.snapshot = snapshot;
    }

    void refuse(StateException refusal) {
        this.refusal = refusal;
    }

    boolean isDone() {
        return snapshot != null || refusal != null;
    }

    Snapshot result() {
        StateException refused = refusal;
        if (refused != null) {
            throw refused;
        }
        return Objects.requireNonNull(snapshot);
    }
}
