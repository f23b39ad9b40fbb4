package dev.highwater.kafka;

import dev.highwater.Values;

/**
 * A run of sequence numbers that a passing row skipped. The values are copies, which may be kept.
 *
 * @param key the rule's key columns
 * @param session the order columns of that row, which say in which session the numbers are
 * @param first the first number lost, which across the wrap of a serial is the greater
 * @param last the last, inclusive
 */
public record Loss(Values key, Values session, long first, long last) {}
