package dev.highwater.internal.core;

import dev.highwater.StateException;
import dev.highwater.internal.format.SavedState;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Carries a snapshot, or the reason there is none, from the filter's thread back to the one that asked. */
public final class SnapshotRequest {
    final byte[] position;

    private volatile @Nullable SavedState snapshot;
    private volatile @Nullable StateException refusal;

    public SnapshotRequest(byte[] position) {
        this.position = position.clone();
    }

    void complete(SavedState snapshot) {
        this.snapshot = snapshot;
    }

    void refuse(StateException refusal) {
        this.refusal = refusal;
    }

    public boolean isDone() {
        return snapshot != null || refusal != null;
    }

    public SavedState result() {
        StateException refused = refusal;
        if (refused != null) {
            throw refused;
        }
        return Objects.requireNonNull(snapshot);
    }
}
