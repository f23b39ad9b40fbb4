package dev.highwater.bench.jet;

import com.hazelcast.config.Config;
import com.hazelcast.config.JoinConfig;
import com.hazelcast.config.NetworkConfig;

/** The settings of an embedded Hazelcast member that talks to nobody. */
final class JetMember {
    private static final String LOOPBACK = "127.0.0.1";

    private JetMember() {}

    /** By default a member phones home, and probes multicast and cloud metadata for others. */
    static Config isolated() {
        Config config = new Config()
                .setProperty("hazelcast.phone.home.enabled", "false")
                .setProperty("hazelcast.socket.bind.any", "false")
                .setProperty("hazelcast.discovery.enabled", "false")
                .setProperty("hazelcast.local.localAddress", LOOPBACK)
                .setProperty("hazelcast.logging.type", "none");
        NetworkConfig network = config.getNetworkConfig().setPort(0).setPortAutoIncrement(false);
        network.getInterfaces().setEnabled(true).addInterface(LOOPBACK);
        JoinConfig join = network.getJoin();
        join.getAutoDetectionConfig().setEnabled(false);
        join.getMulticastConfig().setEnabled(false);
        join.getTcpIpConfig().setEnabled(false);
        join.getAwsConfig().setEnabled(false);
        join.getAzureConfig().setEnabled(false);
        join.getGcpConfig().setEnabled(false);
        join.getKubernetesConfig().setEnabled(false);
        join.getEurekaConfig().setEnabled(false);
        config.getJetConfig().setEnabled(true);
        return config;
    }
}
