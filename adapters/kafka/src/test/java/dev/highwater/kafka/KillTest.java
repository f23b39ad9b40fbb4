package dev.highwater.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.kafka.broker.Broker;
import dev.highwater.kafka.example.Devices;
import dev.highwater.kafka.example.Worker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.common.GroupState;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The examples as processes, on a real broker: one starts, another joins, and each in turn is killed and restarted. */
@Tag("long")
class KillTest {
    private static final int STRETCH = 2000;

    private final List<Process> workers = new ArrayList<>();

    @TempDir
    Path folder;

    @AfterEach
    void killWorkers() {
        workers.forEach(Process::destroyForcibly);
    }

    @ParameterizedTest
    @Timeout(600)
    @CsvSource({
        "streams, processing.guarantee=exactly_once_v2",
        "consumer, group.protocol=classic",
        "consumer, group.protocol=consumer",
        "consumer, partition.assignment.strategy=org.apache.kafka.clients.consumer.CooperativeStickyAssignor",
        // With no cache, the state is ahead of the offsets at any kill.
        "streams, processing.guarantee=at_least_once statestore.cache.max.bytes=0 commit.interval.ms=5000"
    })
    void outputIsThatOfAnUnbrokenRun(String design, String settings) throws Exception {
        boolean exact = !settings.contains("at_least_once");
        try (var broker = new Broker(folder.resolve("broker"))) {
            broker.create(Devices.INPUT, Devices.PASSED, Devices.SILENT);
            try (var traffic = new Traffic(broker)) {
                workers.add(start(design, settings, broker, 0));
                traffic.flowUntil(() -> true, STRETCH);
                workers.add(start(design, settings, broker, 1));
                traffic.flowUntil(() -> isSharedBy(2, design, broker), STRETCH);
                for (int victim = 0; victim < 2; victim++) {
                    traffic.send(STRETCH);
                    traffic.flowUntil(() -> true, 1);
                    assertThat(workers.get(victim).destroyForcibly().waitFor()).isEqualTo(128 + 9);
                    traffic.flowUntil(() -> isSharedBy(1, design, broker), STRETCH);
                    workers.set(victim, start(design, settings, broker, victim));
                    traffic.flowUntil(() -> isSharedBy(2, design, broker), STRETCH);
                }
                traffic.awaitOutput(exact);
                for (Process worker : workers) {
                    worker.getOutputStream().close();
                    assertThat(worker.waitFor()).isZero();
                }
                if (exact) {
                    traffic.assertUnbroken();
                } else {
                    traffic.assertNoneLost();
                }
                System.out.println(design + ", " + settings + ": " + traffic);
            }
        }
    }

    /** A worker that is restarted finds the files that it left. */
    private Process start(String design, String settings, Broker broker, int number) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                Worker.class.getName(),
                design,
                "bootstrap.servers=" + broker.address,
                "state.dir=" + folder.resolve("worker-" + number),
                "transaction.timeout.ms=10000",
                "acceptable.recovery.lag=100000000"));
        if (!settings.equals("group.protocol=consumer")) {
            // Under that protocol the broker sets them.
            command.addAll(List.of("session.timeout.ms=6000", "heartbeat.interval.ms=500"));
        }
        command.addAll(List.of(settings.split(" ", -1)));
        return new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    private static boolean isSharedBy(int members, String design, Broker broker)
            throws InterruptedException, ExecutionException {
        String name = "device-" + design;
        ConsumerGroupDescription group =
                broker.admin.describeConsumerGroups(List.of(name)).all().get().get(name);
        return group.groupState() == GroupState.STABLE
                && group.members().size() == members
                && group.members().stream()
                        .allMatch(
                                member -> member.assignment().topicPartitions().size() == Broker.PARTITIONS / members);
    }
}
