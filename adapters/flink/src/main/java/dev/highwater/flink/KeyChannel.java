package dev.highwater.flink;

import dev.highwater.InvalidRowException;
import dev.highwater.Judge;
import dev.highwater.Rule;
import org.apache.flink.runtime.io.network.api.writer.SubtaskStateMapper;
import org.apache.flink.runtime.plugable.SerializationDelegate;
import org.apache.flink.streaming.runtime.partitioner.StreamPartitioner;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/** Sends all the records of a rule's key to one subtask, and allocates nothing. Flink gives each task its own copy. */
final class KeyChannel<T> extends StreamPartitioner<T> {
    // Flink refuses unaligned checkpoints to a job that uses partitionCustom, whose choice it cannot trust to repeat.
    private static final long serialVersionUID = 1;

    private final Rule rule;
    private final RowFiller<T> filler;
    private transient @Nullable RowLoader<T> loader;

    KeyChannel(Rule rule, RowFiller<T> filler) {
        this.rule = rule;
        this.filler = filler;
    }

    @Override
    public int selectChannel(SerializationDelegate<StreamRecord<T>> element) {
        if (loader == null) {
            loader = new RowLoader<>(rule, new Judge(rule), filler);
        }
        try {
            Judge judge = loader.load(element.getInstance().getValue(), RuleKeySelector.ANY_TIME);
            return Math.floorMod(Key.hashOf(judge), numberOfChannels);
        } catch (InvalidRowException e) {
            // An unreadable record has no order to keep.
            return 0;
        }
    }

    @Override
    public boolean isPointwise() {
        return false;
    }

    /** After a rescale each subtask is shown every record in flight, and keeps those that a {@link #copy} sends it. */
    @Override
    public SubtaskStateMapper getDownstreamSubtaskStateMapper() {
        return SubtaskStateMapper.FULL;
    }

    @Override
    public StreamPartitioner<T> copy() {
        var copy = new KeyChannel<>(rule, filler);
        copy.setup(numberOfChannels);
        return copy;
    }

    @Override
    public String toString() {
        return "KEY";
    }
}
