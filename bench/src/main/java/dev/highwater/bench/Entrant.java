package dev.highwater.bench;

import java.util.List;

/** The lines of the comparison: what each is called, and how its contender is made. */
public enum Entrant {
    ARRAYS("`OrderFilter`, arrays"),
    LONGS("`OrderFilter`, three longs"),
    ROW("`OrderFilter`, a `Row`"),
    AGRONA("Loop over Agrona's `Long2ObjectHashMap`"),
    HASH_MAP("Loop over a `HashMap`"),
    ENGINE("`Engine`"),
    DISRUPTOR("Disruptor feeding the loop"),
    RESEQUENCER("`Resequencer`"),
    IMPATIENT("Itself, not waiting"),
    ARBITER("Agrona map of circular buffers"),
    SORTING_LOOP("`PriorityQueue`, then Agrona loop"),
    FLINK("Flink, a hand-written operator", "flink.HandWrittenOperator"),
    OUR_FLINK("Flink, our operator", "flink.OurOperator"),
    JET("Hazelcast Jet `mapStateful`", "jet.JetStateful"),
    CHRONICLE("Loop over a Chronicle Map", "chronicle.PlainChronicle"),
    STORED("`OrderFilter` with the Chronicle store", "chronicle.StoredFilter");

    private final String label;

    /** Empty, or a class that only the peers profile builds. It has a public constructor from a workload. */
    private final String peerClass;

    Entrant(String label) {
        this.label = label;
        peerClass = "";
    }

    Entrant(String label, String peerClass) {
        this.label = label;
        this.peerClass = "dev.highwater.bench." + peerClass;
    }

    /** In Markdown. */
    public String label() {
        return label;
    }

    /** Whether this build has the contender. */
    public boolean isAvailable() {
        return peerClass.isEmpty() || Entrant.class.getResource("/" + peerClass.replace('.', '/') + ".class") != null;
    }

    /** Whether it is for the workloads that are {@linkplain Workload#isFeed feeds}, and for no others. */
    public boolean takesFeeds() {
        return this == RESEQUENCER || this == IMPATIENT || this == ARBITER || this == SORTING_LOOP;
    }

    /** {@link #ROW} and {@link #HASH_MAP} take text and symbols, and the second no other keys. The rings take symbols. */
    public Contender create(Workload workload) {
        return switch (this) {
            case ARRAYS -> new OurFilter.ByArrays(workload);
            case LONGS -> new OurFilter.ByLongs(workload);
            case ROW -> OurFilter.byRow(workload);
            case AGRONA -> new AgronaLoop(workload);
            case HASH_MAP -> new HashMapLoop(workload);
            case ENGINE -> new OurEngine(workload, /* spins= */ true, handle -> {});
            case DISRUPTOR -> new PlainDisruptor(workload, handle -> {});
            case RESEQUENCER -> new OurResequencer(workload.holdingRule());
            case IMPATIENT -> new OurResequencer(workload.impatientRule());
            case ARBITER -> new Arbiter(workload);
            case SORTING_LOOP -> new SortingLoop(workload);
            case FLINK, OUR_FLINK, JET, CHRONICLE, STORED -> createPeer(workload);
        };
    }

    /** What the contender's makers ask of its JVM. */
    public List<String> jvmFlags() {
        return switch (this) {
            case CHRONICLE, STORED ->
                List.of(
                        "--add-opens=java.base/java.lang=ALL-UNNAMED",
                        "--add-opens=java.base/java.lang.reflect=ALL-UNNAMED",
                        "--add-exports=java.base/sun.nio.ch=ALL-UNNAMED",
                        "--add-exports=java.base/jdk.internal.ref=ALL-UNNAMED",
                        "--add-exports=jdk.compiler/com.sun.tools.javac.file=ALL-UNNAMED",
                        "-Dchronicle.analytics.disable=true",
                        "-Dchronicle.announcer.disable=true");
            case JET ->
                List.of(
                        "--add-modules=java.se",
                        "--add-exports=java.base/jdk.internal.ref=ALL-UNNAMED",
                        "--add-opens=java.base/java.lang=ALL-UNNAMED",
                        "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                        "--add-opens=java.management/sun.management=ALL-UNNAMED",
                        "--add-opens=jdk.management/com.sun.management.internal=ALL-UNNAMED");
            default -> List.of();
        };
    }

    private Contender createPeer(Workload workload) {
        try {
            return Class.forName(peerClass)
                    .asSubclass(Contender.class)
                    .getConstructor(Workload.class)
                    .newInstance(workload);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot make " + this + ". Build with -Ppeers.", e);
        }
    }
}
