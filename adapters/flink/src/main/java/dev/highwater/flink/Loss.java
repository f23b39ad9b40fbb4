package dev.highwater.flink;

import org.apache.flink.types.Row;

/**
 * A run of sequence numbers that a passing row skipped. Its rows are as those of a {@link Silence}.
 *
 * @param key the rule's key columns
 * @param session the order columns of that row, which say in which session the numbers are
 * @param first the first number lost, which across the wrap of a serial is the greater
 * @param last the last, inclusive
 */
public record Loss(Row key, Row session, long first, long last) {}
