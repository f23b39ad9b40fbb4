package dev.highwater.bench;

/** One way to apply the rule. Each does the whole of it and frees dead keys, so all must pass the same rows. */
public interface Contender extends AutoCloseable {
    /**
     * Judges the block, which follows the one before, and returns how many rows passed. None is left in flight. For a feed,
     * whose rows may stay held, it returns the sum of its {@link Receipt}.
     */
    long judge(RowBlock rows);

    @Override
    default void close() {}
}
