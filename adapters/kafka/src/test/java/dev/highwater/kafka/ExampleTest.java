package dev.highwater.kafka;

import dev.highwater.kafka.broker.Broker;
import dev.highwater.kafka.example.Devices;
import dev.highwater.kafka.example.Worker;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ExampleTest {
    @Test
    @Timeout(180)
    void bothExamplesGoOnWhereAnotherWorkerStopped(@TempDir Path folder) throws Exception {
        for (String design : new String[] {"streams", "consumer"}) {
            try (var broker = new Broker(folder.resolve(design))) {
                broker.create(Devices.INPUT, Devices.PASSED, Devices.SILENT);
                try (var traffic = new Traffic(broker)) {
                    for (String worker : new String[] {"first", "second"}) {
                        traffic.send(2000);
                        Runnable stop = Worker.start(
                                design,
                                Map.of(
                                        "bootstrap.servers",
                                        broker.address,
                                        // The second takes the first's place at once, but has none of its files.
                                        "group.instance.id",
                                        "worker",
                                        "state.dir",
                                        folder.resolve(worker).toString()));
                        try {
                            traffic.awaitOutput(/* silences= */ true);
                        } finally {
                            stop.run();
                        }
                    }
                    traffic.assertUnbroken();
                    System.out.println(design + ": " + traffic);
                }
            }
        }
    }
}
