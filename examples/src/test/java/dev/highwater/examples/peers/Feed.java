package dev.highwater.examples.peers;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;

/** A random feed whose partitions drift apart, run out of order and fall silent. All times are milliseconds. */
record Feed(int partitions, long lag, long idle, long step, List<Arrival> arrivals) {
    private static final int STREAMS = 300;
    private static final int ARRIVALS = 400;

    /** The clock at which the partitions are declared. */
    static final long START = 1000;

    /** A row, or with no partition a moment at which nothing arrived. */
    record Arrival(long clock, int partition, long eventTime) {
        boolean isRow() {
            return partition >= 0;
        }
    }

    static LongStream seeds() {
        return LongStream.range(0, STREAMS);
    }

    /** Every third stream has no idle time, which is 0 here. */
    static Feed random(long seed) {
        var random = new Random(new Random(seed).nextLong());
        int partitions = random.nextInt(1, 6);
        long[] offsets = random.longs(partitions, -3000, 100).toArray();
        List<Arrival> arrivals = new ArrayList<>();
        long clock = START;
        int talking = partitions;
        for (int i = 0; i < ARRIVALS; i++) {
            clock += random.nextInt(30) == 0 ? random.nextInt(150) : random.nextInt(6);
            if (random.nextInt(25) == 0) {
                talking = random.nextInt(1, partitions + 1);
                offsets[random.nextInt(partitions)] = random.nextLong(-100, 100);
            }
            int partition = (int) ((seed + random.nextInt(talking)) % partitions);
            long eventTime = clock + offsets[partition] - random.nextInt(40);
            arrivals.add(new Arrival(clock, random.nextInt(5) == 0 ? -1 : partition, eventTime));
        }
        long idle = seed % 3 == 0 ? 0 : random.nextInt(2, 100);
        return new Feed(partitions, random.nextInt(30), idle, random.nextBoolean() ? 1 : 25, arrivals);
    }
}
