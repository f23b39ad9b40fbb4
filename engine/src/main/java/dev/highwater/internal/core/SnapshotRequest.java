package dev.highwater.internal.core;

import dev.highwater.StateException;
import dev.highwater.internal.format.SavedState;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Carries a snapshot, or the reason there is none, from the filter's thread back to the one that asked. */
public final class SnapshotRequest {
    /** Whether that one waits for it. If not, a refusal can be heard only as a fault. */
    public final boolean isAwaited;

    final byte[] position;

    private volatile @Nullable SavedState snapshot;
    private volatile @Nullable StateException refusal;

    public SnapshotRequest(byte[] position, boolean isAwaited) {
        this.isAwaited = isAwaited;
        this.position = position.clone();
    }

    void complete(SavedState snapshot) {
        this.snapshot = snapshot;
    }

    void refuse(StateException refusal) {
        if (!isAwaited) {
            throw refusal;
        }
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
