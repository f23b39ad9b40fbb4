package dev.highwater.bench.kafka;

import java.nio.file.Path;
import java.util.Properties;
import java.util.function.UnaryOperator;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.processor.api.ContextualFixedKeyProcessor;
import org.apache.kafka.streams.processor.api.FixedKeyRecord;

/** A Streams application around a filter, with Kafka's defaults under exactly-once. */
final class StreamsWorker implements AutoCloseable {
    final Input input;

    private final KafkaStreams streams;

    StreamsWorker(Input input, Path folder, UnaryOperator<KStream<Long, Long>> filter) {
        this.input = input;
        var builder = new StreamsBuilder();
        KStream<Long, Long> rows = builder.stream(input.name, Consumed.with(Serdes.Long(), Serdes.Long()));
        filter.apply(rows).foreach((key, order) -> input.passed++);
        rows.processValues(EndOfBlock::new);
        var config = new Properties();
        config.putAll(input.config());
        config.put("application.id", input.name);
        config.put("processing.guarantee", "exactly_once_v2");
        config.put("state.dir", folder.toString());
        streams = new KafkaStreams(builder.build(), config);
        streams.start();
    }

    @Override
    public void close() {
        try (input) {
            streams.close();
        }
    }

    private final class EndOfBlock extends ContextualFixedKeyProcessor<Long, Long, Void> {
        @Override
        public void process(FixedKeyRecord<Long, Long> record) {
            if (input.endsBlock(context().recordMetadata().orElseThrow().offset())) {
                context().commit();
                input.onBlockRead();
            }
        }
    }
}
