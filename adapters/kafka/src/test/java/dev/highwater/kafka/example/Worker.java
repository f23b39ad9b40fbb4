package dev.highwater.kafka.example;

import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;

/** Runs either example until its input ends: {@code Worker streams|consumer bootstrap.servers=HOST:PORT [NAME=VALUE]...} */
public final class Worker {
    private Worker() {}

    public static void main(String[] args) throws IOException {
        Map<String, String> settings = Arrays.stream(args, 1, args.length)
                .map(setting -> setting.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
        Runnable stop = start(args[0], settings);
        System.in.readAllBytes();
        stop.run();
    }

    /** Returns what stops it. */
    public static Runnable start(String design, Map<String, String> settings) {
        if (design.equals("streams")) {
            return DeviceStreams.start(settings)::close;
        }
        var running = new AtomicBoolean(true);
        var done = CompletableFuture.runAsync(
                () -> DeviceConsumer.run(settings, running::get), task -> new Thread(task).start());
        return () -> {
            running.set(false);
            done.join();
        };
    }
}
