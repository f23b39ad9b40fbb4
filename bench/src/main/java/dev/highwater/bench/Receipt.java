package dev.highwater.bench;

/** A checksum of the rows that a contender has passed and the losses that it has reported, in their order. */
final class Receipt {
    private long sum;

    void row(long key, long sequence) {
        sum = 31 * sum + (key ^ sequence);
    }

    void loss(long key, long first, long last) {
        row(~key, first);
        row(~key, last);
    }

    long sum() {
        return sum;
    }
}
