package dev.highwater.internal.core;

import dev.highwater.Store;
import dev.highwater.internal.format.SavedState;
import dev.highwater.internal.rule.Plan;
import dev.highwater.internal.rule.Shape;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What a filter is made from.
 *
 * @param seed of the table's hash
 * @param stamped whether to have the hot path {@linkplain Stamper compiled for the rule's shape}
 * @param saved the state to start from, if that is not in the store
 * @param storeOpener opens the store, which takes the rule in its public form
 * @param waitingClock for a rule that waits for gaps, if its entries bring no readings
 */
public record Setup(
        Plan plan,
        long seed,
        boolean stamped,
        long reservedKeys,
        long reservedSpillBytes,
        @Nullable SavedState saved,
        @Nullable Store store,
        Runnable storeOpener,
        @Nullable LongSupplier waitingClock,
        Sink sink) {
    Shape shape() {
        return plan.shape().with(Shape.REPORTS, sink != Sink.NONE).with(Shape.STORES, store != null);
    }
}
