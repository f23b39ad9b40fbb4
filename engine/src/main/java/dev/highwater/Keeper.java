package dev.highwater;

import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.encoding.Notes;
import dev.highwater.internal.encoding.Words;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link Judge} over a host's keyed state and timers. It tells the host when a key's state has changed, when to
 * look at the key again, and when its life is over. One thread only.
 */
public final class Keeper {
    // No verdict waits for a timer, because the judge tests expiry itself. So a key has one timer, which a row that
    // renews it leaves alone: a timer that fires early is set again.

    /** Where the host keeps the key at hand. */
    public interface Slot {
        /** The state last stored, which the keeper may overwrite, or null for none. */
        long @Nullable [] state();

        /** Keeps a state that has changed. It may be the very array that {@link #state} returned. */
        void store(long[] state);

        /** Drops the state. */
        void remove();

        /**
         * Has {@link Keeper#onDeadline} called for this key once the watermark is at or past the deadline. Under {@link
         * Rule.Builder#silentAfter} the key may have another already: replace that, or keep both unless they are equal.
         */
        void schedule(long deadline);

        /** The life that had this state is over. Called once for it, before the state is removed or replaced. */
        default void onExpired(long[] state) {}

        /** As {@link Listener#onSilent}, for the key with this state, which has been stored. */
        default void onSilent(long[] state, long since) {}

        /** As {@link Listener#onSilenceEnded}. */
        default void onSilenceEnded(long eventTime) {}

        /** As {@link Listener#onLoss}. The numbers are of the session of the state that has just been stored. */
        default void onLoss(long first, long last) {}
    }

    final Rule rule;

    /** Keys seen before this died under an earlier rule, and stay dead under a longer expiry. */
    long deadBefore = Long.MIN_VALUE;

    private final Judge judge;
    private final boolean expires;
    private final boolean notices;
    private final Words before = new Words();
    private final Words decoded = new Words();
    private final Entry shown;

    /** Makes a keeper, and its judge, for the rule. */
    public Keeper(Rule rule) {
        this.rule = rule;
        judge = new Judge(rule);
        expires = rule.expiry().isPresent();
        notices = rule.silence != null;
        shown = rule.plan().newEntry();
    }

    /** The judge, to {@linkplain Judge#read read} each row with and to ask about it. */
    public Judge judge() {
        return judge;
    }

    /**
     * Judges the judge's current row against the slot of its key, and stores the state if that changed it.
     *
     * @param watermark the watermark before this row, or {@link WatermarkPolicy#NONE}
     * @param clock the highest clock reading so far, used only by a rule with {@link Rule.Builder#maxAhead}
     * @param liveKeys how many keys are alive at this watermark, or 0 from a host that refuses key limits
     */
    public Verdict offer(Slot slot, long watermark, long clock, long liveKeys) {
        long[] stored = noticeSilence(slot, watermark);
        if (stored != null) {
            before.set(stored, 0, stored.length);
        }
        long[] updated = judge.judge(stored == null || diedEarlier(stored) ? null : stored, watermark, clock, liveKeys);
        if (updated == null) {
            return judge.verdict();
        }
        boolean wasSilent = notices && stored != null && judge.wasFirst() && judge.isSilent(earlier());
        if (stored == null) {
            slot.store(updated);
            schedule(slot, updated);
        } else if (judge.wasFirst()) {
            slot.onExpired(earlier());
            slot.store(updated);
        } else if (differs(updated)) {
            slot.store(updated);
        }
        // A silent key's timer is set for its expiry, which may be too late for its next silence.
        if (wasSilent || judge.endedSilence()) {
            schedule(slot, updated);
        }
        if (judge.endedSilence()) {
            slot.onSilenceEnded(judge.eventTime());
        }
        if (judge.wasAfterLoss()) {
            slot.onLoss(judge.firstLost(), judge.lastLost());
        }
        return judge.verdict();
    }

    /** Frees the slot's key if it is dead, and returns whether it did. A key that is alive is scheduled again. */
    public boolean onDeadline(Slot slot, long watermark) {
        long[] stored = noticeSilence(slot, watermark);
        if (stored == null) {
            return false;
        }
        if (isDead(stored, watermark)) {
            slot.onExpired(stored);
            slot.remove();
            return true;
        }
        // A timer set at the end of time would fire at once, and for ever.
        if (watermark != Long.MAX_VALUE) {
            schedule(slot, stored);
        }
        return false;
    }

    /** Forgets the slot's key, so that its next row passes. A key that was dead already is reported as expired. */
    public void forget(Slot slot, long watermark) {
        long[] stored = noticeSilence(slot, watermark);
        if (stored != null) {
            if (isDead(stored, watermark)) {
                slot.onExpired(stored);
            }
            slot.remove();
        }
    }

    /** The key of the judge's current row, in a new array. */
    public byte[] keyBytes() {
        ByteBuffer bytes = ByteBuffer.allocate(judge.keyLength() * Long.BYTES);
        for (int i = 0; bytes.hasRemaining(); i++) {
            bytes.putLong(judge.keyWord(i));
        }
        return bytes.array();
    }

    /**
     * The same for a row of which only the key columns need be set. The row is emptied.
     *
     * @throws InvalidRowException if one of them is not
     */
    public byte[] keyBytes(Row row) {
        row.copyKeyTo(shown, rule);
        row.clear();
        Words words = shown.key.packed();
        return toBytes(Arrays.copyOf(words.array(), words.length()));
    }

    /** Decodes a key. The values are a copy, which may be kept. */
    public Values key(byte[] keyBytes) {
        long[] words = toWords(keyBytes, 0, keyBytes.length);
        return decode(words, 0, rule.plan().newEntry().key);
    }

    /** Decodes a state's maximum. The values are a copy, which may be kept. */
    public Values maximum(long[] state) {
        return decode(state, 1, rule.plan().newEntry().order);
    }

    /** The event time from which the silence of a key with this state is measured. */
    long seen(long[] state) {
        return state[0];
    }

    /** The byte form of a key or a state, in a new array: its words, big-endian. */
    public static byte[] toBytes(long[] words) {
        ByteBuffer bytes = ByteBuffer.allocate(words.length * Long.BYTES);
        for (long word : words) {
            bytes.putLong(word);
        }
        return bytes.array();
    }

    /**
     * The reverse, for a range of bytes.
     *
     * @throws StateException if the range is not one or more whole words
     */
    public static long[] toWords(byte[] bytes, int offset, int length) {
        if (length <= 0 || length % Long.BYTES != 0) {
            throw new StateException("a key or a state of " + length + " bytes is damaged. Store each one whole.");
        }
        ByteBuffer in = ByteBuffer.wrap(bytes, offset, length);
        long[] words = new long[length / Long.BYTES];
        for (int i = 0; i < words.length; i++) {
            words[i] = in.getLong();
        }
        return words;
    }

    private Values decode(long[] words, int from, Entry.Part part) {
        decoded.set(words, from, words.length - from);
        part.set(new Notes().takeFrom(decoded, part.tuple));
        return new Values(part);
    }

    /** Returns the slot's state, after reporting its silence if that is due. */
    private long @Nullable [] noticeSilence(Slot slot, long watermark) {
        long[] stored = slot.state();
        long[] silent = notices && stored != null ? judge.fallSilent(stored, watermark) : null;
        if (silent == null) {
            return stored;
        }
        slot.store(silent);
        slot.onSilent(silent, judge.silentFrom(silent));
        return silent;
    }

    /** A copy of the state that the last row met. */
    private long[] earlier() {
        return Arrays.copyOf(before.array(), before.length());
    }

    private boolean isDead(long[] state, long watermark) {
        return judge.hasExpired(state, watermark) || diedEarlier(state);
    }

    private boolean diedEarlier(long[] state) {
        return state.length > 0 && seen(state) < deadBefore;
    }

    private boolean differs(long[] updated) {
        return seen(updated) != before.first()
                || !Arrays.equals(updated, 0, updated.length, before.array(), 0, before.length());
    }

    private void schedule(Slot slot, long[] state) {
        if (notices && !judge.isSilent(state)) {
            slot.schedule(judge.silentFrom(state));
        } else if (expires) {
            slot.schedule(judge.deadline(state));
        }
    }
}
