package dev.highwater.flink;

import org.apache.flink.runtime.io.network.api.writer.SubtaskStateMapper;
import org.apache.flink.runtime.io.network.partition.consumer.InputGate;
import org.apache.flink.runtime.plugable.SerializationDelegate;
import org.apache.flink.streaming.runtime.partitioner.StreamPartitioner;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Sends all the records of a subtask to one subtask, and so keeps their order at any two parallelisms. */
final class FirstChannel<T> extends StreamPartitioner<T> {
    private static final long serialVersionUID = 1;

    /** Whether records come through this gate. Where the receivers outnumber the senders, some get none. */
    static boolean leadsTo(InputGate gate) {
        return gate.getChannel(0).getConsumedSubpartitionIndexSet().getStartIndex() == 0;
    }

    @Override
    public int selectChannel(SerializationDelegate<StreamRecord<T>> record) {
        return 0;
    }

    /** Flink divides the receivers among the senders, so each sender's first is a different one while they last. */
    @Override
    public boolean isPointwise() {
        return true;
    }

    /** No checkpoint holds records in flight on a pointwise edge. */
    @Override
    public SubtaskStateMapper getDownstreamSubtaskStateMapper() {
        return SubtaskStateMapper.UNSUPPORTED;
    }

    @Override
    public SubtaskStateMapper getUpstreamSubtaskStateMapper() {
        return SubtaskStateMapper.UNSUPPORTED;
    }

    @Override
    public StreamPartitioner<T> copy() {
        return new FirstChannel<>();
    }

    @Override
    public String toString() {
        return "FIRST";
    }
}
