package dev.highwater.bench.flink;

/** A row as a Flink record. A workload uses either the key, or the name, the venue and the minor order. */
public final class Event {
    public long key;
    public String name = "";
    public int venue;
    public long order;
    public int minor;
}
