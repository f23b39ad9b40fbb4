package dev.highwater.bench.flink;

/** A row as a Flink record. */
public final class Event {
    public long key;
    public long order;
}
