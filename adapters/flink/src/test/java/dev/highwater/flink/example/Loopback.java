package dev.highwater.flink.example;

import java.util.Map;
import org.apache.flink.configuration.Configuration;

/** Settings that keep a local Flink cluster off every interface but the loopback. */
public final class Loopback {
    private static final String HOST = "127.0.0.1";

    private Loopback() {}

    public static Configuration configuration() {
        return Configuration.fromMap(Map.of(
                "rest.address", HOST,
                "rest.bind-address", HOST,
                "rest.bind-port", "0",
                "jobmanager.rpc.address", HOST,
                "jobmanager.bind-host", HOST,
                "taskmanager.host", HOST,
                "taskmanager.bind-host", HOST));
    }
}
