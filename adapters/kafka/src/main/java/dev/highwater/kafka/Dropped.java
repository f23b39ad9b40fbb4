package dev.highwater.kafka;

import dev.highwater.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * A record that did not pass, and why. Exactly one of the verdict and the error is null.
 *
 * @param value the record's value, unchanged, which is null for a tombstone
 * @param verdict what the rule decided, or null if the record could not be read
 * @param error why the record could not be read, or null if it could
 * @param <V> the type of the value
 */
public record Dropped<V>(
        @Nullable V value,
        @Nullable Verdict verdict,
        @Nullable String error) {}
