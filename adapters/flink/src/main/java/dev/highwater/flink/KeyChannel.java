package dev.highwater.flink;

import dev.highwater.InvalidRowException;
import dev.highwater.Judge;
import dev.highwater.Rule;
import org.apache.flink.api.common.functions.Partitioner;
import org.jspecify.annotations.Nullable;

/** Sends all the records of a rule's key to one subtask, and allocates nothing. Flink gives each task its own copy. */
final class KeyChannel<T> implements Partitioner<T> {
    private static final long serialVersionUID = 1;

    private final Rule rule;
    private final RowFiller<T> filler;
    private transient @Nullable RowLoader<T> loader;

    KeyChannel(Rule rule, RowFiller<T> filler) {
        this.rule = rule;
        this.filler = filler;
    }

    @Override
    public int partition(T record, int channels) {
        if (loader == null) {
            loader = new RowLoader<>(rule, new Judge(rule), filler);
        }
        try {
            return Math.floorMod(Key.hashOf(loader.load(record, RuleKeySelector.ANY_TIME)), channels);
        } catch (InvalidRowException e) {
            // An unreadable record has no order to keep.
            return 0;
        }
    }
}
