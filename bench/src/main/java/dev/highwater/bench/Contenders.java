package dev.highwater.bench;

import java.util.List;
import java.util.Map;

/** Makes contenders by name. A name may be followed by settings, as in {@code engine:batch=64:ring=1024}. */
public final class Contenders {
    /** A contender that is built only under the peers profile. Its class has a public constructor from a workload. */
    public record Peer(String className, List<String> jvmFlags) {}

    private static final List<String> CHRONICLE_FLAGS = List.of(
            "--add-opens=java.base/java.lang=ALL-UNNAMED",
            "--add-opens=java.base/java.lang.reflect=ALL-UNNAMED",
            "--add-exports=java.base/sun.nio.ch=ALL-UNNAMED",
            "--add-exports=java.base/jdk.internal.ref=ALL-UNNAMED",
            "--add-exports=jdk.compiler/com.sun.tools.javac.file=ALL-UNNAMED",
            "-Dchronicle.analytics.disable=true",
            "-Dchronicle.announcer.disable=true");

    /** What Hazelcast asks for, to run at its best. */
    private static final List<String> JET_FLAGS = List.of(
            "--add-modules=java.se",
            "--add-exports=java.base/jdk.internal.ref=ALL-UNNAMED",
            "--add-opens=java.base/java.lang=ALL-UNNAMED",
            "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
            "--add-opens=java.management/sun.management=ALL-UNNAMED",
            "--add-opens=jdk.management/com.sun.management.internal=ALL-UNNAMED");

    /** The peers, by name. */
    public static final Map<String, Peer> PEERS = Map.ofEntries(
            Map.entry("flink", new Peer("dev.highwater.bench.flink.HandWrittenOperator", List.of())),
            Map.entry("flink-adapter", new Peer("dev.highwater.bench.flink.OurOperator", List.of())),
            Map.entry("chronicle", new Peer("dev.highwater.bench.chronicle.PlainChronicle", CHRONICLE_FLAGS)),
            Map.entry("stored", new Peer("dev.highwater.bench.chronicle.StoredFilter", CHRONICLE_FLAGS)),
            Map.entry("jet", new Peer("dev.highwater.bench.jet.JetStateful", JET_FLAGS)));

    private Contenders() {}

    public static Contender create(String spec, Workload workload) {
        var settings = new Settings(spec);
        return switch (settings.name()) {
            case "floor" -> new MemoryFloor(workload);
            case "bare" -> new BareTable(workload, settings);
            case "baseline" -> workload.isText() ? new TextBaseline(workload) : new Baseline(workload);
            case "agrona" -> new AgronaMap(workload);
            case "disruptor" -> new PlainDisruptor(workload, settings);
            case "filter" -> new OurFilter(workload, settings);
            case "engine" -> new OurEngine(workload, settings);
            default -> createPeer(settings.name(), workload);
        };
    }

    /** Whether this build has the contender. */
    public static boolean isAvailable(String spec) {
        Peer peer = PEERS.get(spec);
        return peer == null || Contenders.class.getResource("/" + peer.className.replace('.', '/') + ".class") != null;
    }

    /** What the contender's JVM needs. Ours need nothing. */
    public static List<String> jvmFlags(String spec) {
        Peer peer = PEERS.get(spec);
        return peer == null ? List.of() : peer.jvmFlags;
    }

    private static Contender createPeer(String name, Workload workload) {
        Peer peer = PEERS.get(name);
        if (peer == null) {
            throw new IllegalArgumentException("there is no contender named " + name);
        }
        try {
            return Class.forName(peer.className)
                    .asSubclass(Contender.class)
                    .getConstructor(Workload.class)
                    .newInstance(workload);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot make " + name + ". Build with -Ppeers.", e);
        }
    }
}
