package dev.highwater.flink;

import dev.highwater.InvalidRowException;
import dev.highwater.Judge;
import dev.highwater.Rule;
import org.apache.flink.api.java.functions.KeySelector;
import org.jspecify.annotations.Nullable;

/** Routes a record by its rule's key. Flink gives each task its own copy. */
final class RuleKeySelector<T> implements KeySelector<T, Key> {
    private static final long serialVersionUID = 1;

    /** A selector is not shown the timestamp, and the key does not depend on it. */
    static final long ANY_TIME = 0;

    /** An unreadable record touches no state, so any subtask can report it. */
    private static final Key UNREADABLE = new Key(new long[] {0});

    private final Rule rule;
    private final RowFiller<T> filler;
    private transient @Nullable RowLoader<T> loader;

    RuleKeySelector(Rule rule, RowFiller<T> filler) {
        this.rule = rule;
        this.filler = filler;
    }

    @Override
    public Key getKey(T record) {
        if (loader == null) {
            loader = new RowLoader<>(rule, new Judge(rule), filler);
        }
        try {
            return loader.read(record, ANY_TIME);
        } catch (InvalidRowException e) {
            return UNREADABLE;
        }
    }
}
