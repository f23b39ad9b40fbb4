package dev.highwater.kafka.example;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.codecs.JsonMessages;
import dev.highwater.kafka.Filtered;
import dev.highwater.kafka.Highwater;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Produced;

/** Keeps each device's readings in order with Kafka Streams, and says which devices have gone silent. */
public final class DeviceStreams {
    private DeviceStreams() {}

    /** The settings must name the brokers. */
    public static KafkaStreams start(Map<String, String> settings) {
        var builder = new StreamsBuilder();
        var out = Produced.with(Serdes.String(), Serdes.ByteArray());
        KStream<String, byte[]> readings =
                builder.stream(Devices.INPUT, Consumed.with(Serdes.String(), Serdes.ByteArray()));
        ThreadLocal<JsonMessages> json = ThreadLocal.withInitial(Devices::messages);

        Filtered<String, byte[]> filtered = Highwater.filter(readings, Devices.RULE, (device, bytes, row) -> {
            json.get().read(bytes, 0, bytes.length).decode(row);
        });
        filtered.passed().to(Devices.PASSED, out);
        filtered.silent()
                .map((none, silence) -> KeyValue.pair(
                        silence.key().get(Devices.DEVICE),
                        silence.maximum().toString().getBytes(UTF_8)))
                .to(Devices.SILENT, out);

        var config = new Properties();
        config.put("application.id", "device-streams");
        config.put("processing.guarantee", "exactly_once_v2");
        config.putAll(settings);
        var streams = new KafkaStreams(builder.build(), config);
        streams.start();
        return streams;
    }
}
