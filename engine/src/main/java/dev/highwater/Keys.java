package dev.highwater;

import dev.highwater.internal.KeyHash;
import dev.highwater.internal.KeyTable;
import dev.highwater.internal.Segment;
import dev.highwater.internal.Words;

/** Judges a row against its key's state in the table, and updates that state. */
final class Keys {
    /** The maximum that the last row was compared with. */
    final Words compared = new Words();

    private final Decision decision;
    private final KeyHash hasher;
    private final KeyTable table;
    private final Sweeper sweeper;
    private final long maxKeys;

    private long seen;
    private boolean endedLife;

    Keys(Rule rule, Decision decision, KeyTable table, Sweeper sweeper) {
        this.decision = decision;
        this.hasher = table.hasher();
        this.table = table;
        this.sweeper = sweeper;
        maxKeys = rule.maxKeys;
    }

    int judge(Entry row, long watermark) {
        long hash = hasher.of(row.key);
        Segment segment = table.segmentOf(hash);
        int slot = table.find(segment, hash, row.key);
        if (slot == KeyTable.ABSENT) {
            return admit(hash, row, watermark);
        }
        long lastSeen = KeyTable.seen(segment, slot);
        int outcome;
        if (decision.hasExpired(lastSeen, watermark)) {
            // The new life takes over the slot, and the wheel entry with it.
            sweeper.noteEnded(segment, slot);
            endedLife = true;
            outcome = Outcome.FIRST;
        } else {
            table.maxima().read(segment, slot, compared);
            outcome = decision.rank(row.order, compared);
        }
        if (Outcome.passed(outcome)) {
            table.maxima().replace(segment, slot, row.order);
        }
        seen = decision.seenAfter(outcome, lastSeen, row.eventTime, watermark);
        KeyTable.seen(segment, slot, seen);
        return outcome;
    }

    /** The seen time of the last row's key. */
    long seen() {
        return seen;
    }

    /** Whether the last row ended a key's life, its own or one that it took the place of. True once for each. */
    boolean takeEndedLife() {
        if (!endedLife) {
            return false;
        }
        endedLife = false;
        return true;
    }

    /** Ends the key's life if it is dead, for a row that was dropped before it could do that itself. */
    void endIfDead(Words key, long watermark) {
        long hash = hasher.of(key);
        Segment segment = table.segmentOf(hash);
        int slot = table.find(segment, hash, key);
        if (slot != KeyTable.ABSENT && decision.hasExpired(KeyTable.seen(segment, slot), watermark)) {
            sweeper.forget(segment, slot);
            endedLife = true;
        }
    }

    /** Copies a live key's maximum, and changes nothing. */
    boolean readMaximum(Words key, long watermark, Words into) {
        long hash = hasher.of(key);
        Segment segment = table.segmentOf(hash);
        int slot = table.find(segment, hash, key);
        if (slot == KeyTable.ABSENT || decision.hasExpired(KeyTable.seen(segment, slot), watermark)) {
            return false;
        }
        table.maxima().read(segment, slot, into);
        return true;
    }

    /** Adds a key from saved state. */
    void restore(Words key, Words maximum, long seen) {
        if (table.size() >= maxKeys) {
            throw new StateException("the saved state has more live keys than the limit of " + maxKeys
                    + ". Raise the key limit, or start afresh.");
        }
        insert(hasher.of(key), key, maximum, seen);
    }

    private int admit(long hash, Entry row, long watermark) {
        if (table.size() >= maxKeys) {
            endedLife = sweeper.reclaimOne(watermark);
            if (!endedLife) {
                return Outcome.FULL;
            }
        }
        seen = Decision.firstSeen(row.eventTime, watermark);
        insert(hash, row.key, row.order, seen);
        return Outcome.FIRST;
    }

    private void insert(long hash, Words key, Words maximum, long seen) {
        table.insert(hash, key, maximum, seen);
        sweeper.watch(hash, seen);
    }
}
