package dev.highwater.kafka.broker;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;

/** A real broker in this JVM, which listens on 127.0.0.1 alone and gives up on a dead client quickly. */
public final class Broker implements AutoCloseable {
    public static final int PARTITIONS = 4;

    private static final String HOST = "127.0.0.1";

    public final String address;
    public final Admin admin;

    private final KafkaRaftServer server;

    public Broker(Path folder) throws Exception {
        String controller;
        try (var first = freePort();
                var second = freePort()) {
            address = HOST + ":" + first.getLocalPort();
            controller = HOST + ":" + second.getLocalPort();
        }
        Map<String, String> config = new HashMap<>();
        config.put("process.roles", "broker,controller");
        config.put("node.id", "1");
        config.put("log.dirs", folder.toString());
        config.put("listeners", "PLAINTEXT://" + address + ",CONTROLLER://" + controller);
        config.put("advertised.listeners", config.get("listeners"));
        config.put("controller.listener.names", "CONTROLLER");
        config.put("controller.quorum.voters", "1@" + controller);
        config.put("auto.create.topics.enable", "false");
        config.put("log.cleaner.dedupe.buffer.size", "2097152");
        config.put("offsets.topic.replication.factor", "1");
        config.put("offsets.topic.num.partitions", "1");
        config.put("transaction.state.log.replication.factor", "1");
        config.put("transaction.state.log.min.isr", "1");
        config.put("transaction.state.log.num.partitions", "1");
        config.put("transaction.abort.timed.out.transaction.cleanup.interval.ms", "500");
        config.put("group.initial.rebalance.delay.ms", "0");
        for (String bound : List.of("", "min.")) {
            config.put("group.consumer." + bound + "session.timeout.ms", "6000");
            config.put("group.consumer." + bound + "heartbeat.interval.ms", "500");
        }
        new Formatter()
                .setPrintStream(new PrintStream(OutputStream.nullOutputStream()))
                .setNodeId(1)
                .setClusterId(Uuid.randomUuid().toString())
                .setControllerListenerName("CONTROLLER")
                .setMetadataLogDirectory(folder.toString())
                .setDirectories(List.of(folder.toString()))
                .run();
        server = new KafkaRaftServer(new KafkaConfig(config), Time.SYSTEM);
        server.startup();
        admin = Admin.create(Map.of("bootstrap.servers", address));
    }

    public void create(String... topics) throws InterruptedException, ExecutionException {
        create(PARTITIONS, topics);
    }

    /** Waits for the leaders. If they came between a producer's first two batches, the first would be refused for good. */
    public void create(int partitions, String... topics) throws InterruptedException, ExecutionException {
        List<NewTopic> created = new ArrayList<>();
        Map<TopicPartition, OffsetSpec> ends = new HashMap<>();
        for (String topic : topics) {
            created.add(new NewTopic(topic, partitions, (short) 1));
            IntStream.range(0, partitions).forEach(i -> ends.put(new TopicPartition(topic, i), OffsetSpec.latest()));
        }
        admin.createTopics(created).all().get();
        while (!admin.listTopics().names().get().containsAll(List.of(topics))) {
            Thread.onSpinWait();
        }
        admin.listOffsets(ends).all().get();
    }

    @Override
    public void close() {
        admin.close();
        server.shutdown();
        server.awaitShutdown();
    }

    private static ServerSocket freePort() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
    }
}
