package dev.highwater.internal.table;

import static dev.highwater.internal.table.SlotFormat.isFree;

import dev.highwater.internal.encoding.Encoding;
import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.encoding.Notes;
import dev.highwater.internal.encoding.Words;
import java.nio.LongBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Maps each key to its maximum and the time it was seen, off the heap. A slot is given by its segment's words and its
 * index there, and is good until a key is added or removed. One thread only; allocates only to grow.
 */
public final class KeyTable {
    // A segment that fills splits alone, so growth never rehashes more than one segment at a time. A removal closes
    // its gap by moving later keys back, so there are no tombstones to build up under churn.

    /** Up to this depth the table is a few megabytes, and collisions rather than cache misses take the time. */
    private static final int SMALL_DEPTH = 3;

    public final SlotFormat format;
    public final KeyHash hasher;
    public final Ages ages;

    private final Memory memory;
    private final Spills spills;
    private final Directory directory;
    private final Words scratch = new Words();
    private @Nullable Segment spare;
    private long size;

    /** Whether two keys may share a hash. That is rare, and until then a search by hash can end at its first find. */
    private boolean mayHaveTwins;

    /** Takes the slots of a table, one at a time. */
    public interface SlotVisitor {
        void visit(LongBuffer words, int slot);
    }

    public KeyTable(Memory memory, KeyHash hasher, SlotFormat format) {
        this.memory = memory;
        this.hasher = hasher;
        this.format = format;
        spills = new Spills(memory);
        directory = new Directory(new Segment(memory, format));
        ages = new Ages(format, directory);
    }

    public long size() {
        return size;
    }

    /** No fewer than the slots there are, used or not. */
    public long capacity() {
        return (long) directory.length() * format.slots();
    }

    /** Whether the table is too large for a core's own caches. */
    public boolean outgrewCache() {
        return directory.length() > 1 << SMALL_DEPTH;
    }

    /** For {@link Directory#wordsOf}. It is replaced when the table grows. */
    public LongBuffer[] segments() {
        return directory.words;
    }

    /** The words of the segment where a key with this hash belongs. */
    public LongBuffer wordsOf(long hash) {
        return Directory.wordsOf(directory.words, hash);
    }

    public long hash(Entry entry) {
        return entry.key.isInline()
                ? hasher.of(entry.words, Entry.KEY, format.keyWords())
                : hasher.of(entry.key.packed());
    }

    /** Returns the slot of the entry's key, or else the complement of the free slot where it belongs. */
    public int find(LongBuffer words, long hash, Entry entry) {
        if (entry.key.isInline()) {
            return format.search(words, hash, entry.words[Entry.KEY], entry);
        }
        int slot = format.home(hash);
        for (; !isFree(words, slot); slot = format.next(slot)) {
            long first = words.get(slot);
            if (!Encoding.isInline(first)
                    && (format.keyWords() == 1 || words.get(slot + 1) == hash)
                    && spills.holds(first, entry.key.packed())) {
                return slot;
            }
        }
        return ~slot;
    }

    /**
     * Finds a key by its hash alone, or returns a negative number. Of several, it gives one seen at or before the horizon
     * if there is one, and else the one seen longest ago. A key with any of the flags comes last.
     */
    public int findOldest(LongBuffer words, long hash, long horizon, long flags) {
        int oldest = -1;
        long oldestSeen = 0;
        for (int slot = format.home(hash); !isFree(words, slot); slot = format.next(slot)) {
            long seen = format.seenUnless(words, slot, flags);
            if ((oldest < 0 || seen < oldestSeen) && hashAt(words, slot) == hash) {
                if (seen <= horizon || !mayHaveTwins) {
                    return slot;
                }
                oldest = slot;
                oldestSeen = seen;
            }
        }
        return oldest;
    }

    public long hashAt(LongBuffer words, int slot) {
        long first = words.get(slot);
        if (Encoding.isInline(first)) {
            return format.keyWords() == 1 ? hasher.of(first) : hasher.of(words, slot, format.keyWords());
        }
        if (format.keyWords() > 1) {
            return words.get(slot + 1);
        }
        spills.read(first, scratch);
        return hasher.of(scratch);
    }

    /** Adds the entry's key, with its order as the maximum, given the free slot at which a search for it has just ended. */
    public void insert(long hash, int free, Entry entry, long seen) {
        int slot = free;
        Segment segment = directory.segmentOf(hash);
        while (segment.size >= splitSize(segment.depth)) {
            split(directory.indexOf(hash));
            segment = directory.segmentOf(hash);
            slot = format.freeSlotFor(segment.words, hash);
        }
        segment.size++;
        size++;
        LongBuffer words = segment.words;
        // Inline keys of one word never share a hash.
        if (format.keyWords() == 1 ? !entry.key.isInline() : holdsHash(words, hash, slot)) {
            mayHaveTwins = true;
        }
        format.seen(words, slot, seen);
        if (format.slotWords() == 3 && entry.key.isInline() && entry.order.isInline()) {
            words.put(slot, entry.words[Entry.KEY]).put(slot + 1, entry.words[Entry.KEY + 1]);
        } else {
            if (!entry.key.isInline() && format.keyWords() > 1) {
                words.put(slot + 1, hash);
            }
            write(words, slot, entry, entry.key);
            write(words, slot, entry, entry.order);
            format.flags(words, slot, 0);
        }
        ages.changed(words, slot, slot, size);
    }

    /** Makes the entry's order the slot's maximum, whatever the form of either. */
    public void replaceMaximum(LongBuffer words, int slot, Entry entry) {
        spills.release(format.maximum(words, slot, 0));
        write(words, slot, entry, entry.order);
    }

    /** Notes that the slot's key holds rows no more, so that it can expire again. */
    public void clearBacklog(LongBuffer words, int slot) {
        format.lower(words, slot, Notes.BACKLOG);
        ages.changed(words, slot, slot, size);
    }

    /** Copies out the key, the maximum as the entry's order, and the time it was seen as its event time. */
    public void read(LongBuffer words, int slot, Entry into) {
        into.eventTime(format.seen(words, slot));
        read(words, slot, into, into.key);
        readMaximum(words, slot, into);
    }

    /** Copies out the maximum alone, whatever its form. */
    public void readMaximum(LongBuffer words, int slot, Entry into) {
        read(words, slot, into, into.order);
    }

    public void remove(long hash, int slot) {
        Segment segment = directory.segmentOf(hash);
        LongBuffer words = segment.words;
        spills.release(words.get(slot));
        spills.release(format.maximum(words, slot, 0));
        int gap = slot;
        for (int later = format.next(gap); !isFree(words, later); later = format.next(later)) {
            int home = format.home(hashAt(words, later));
            // Whether a key may move back is a coin toss, so it is copied regardless and the test takes no branch.
            format.copy(words, later, words, gap);
            int stays = (format.distance(home, later) - format.distance(gap, later)) >> 31;
            gap = (gap & stays) | (later & ~stays);
        }
        words.put(gap, SlotFormat.FREE);
        segment.size--;
        size--;
        ages.changed(words, slot, gap, size);
    }

    /** Visits every key. The visitor must not add or remove any. */
    public void forEach(SlotVisitor visitor) {
        for (int part = 0; part < parts(); part++) {
            forEachIn(part, visitor);
        }
    }

    /** How many parts there are to visit. As the table grows, a key can move to a later part, never to an earlier one. */
    public int parts() {
        return directory.length();
    }

    /** Visits a segment's worth of keys at most. */
    public void forEachIn(int part, SlotVisitor visitor) {
        if (directory.isFirst(part)) {
            directory.at(part).forEach(visitor);
        }
    }

    /** Removes every key and keeps the memory. */
    public void clear() {
        for (int i = 0; i < directory.length(); i++) {
            directory.at(i).clear();
        }
        spills.clear();
        ages.clear();
        size = 0;
    }

    /** Grows now, so that this many keys, and this many bytes of spilled values, need no more. */
    public void reserve(long keyCount, long spillBytes) {
        for (int depth = 0; sureToFit(depth) < keyCount; depth++) {
            for (int i = 0; i < 1 << depth; i++) {
                if (directory.at(i).depth == depth) {
                    split(i);
                }
            }
        }
        spills.reserve(spillBytes);
    }

    /** Whether a key with this hash lies on the way to a free slot. */
    private boolean holdsHash(LongBuffer words, long hash, int free) {
        int slot = format.home(hash);
        while (slot != free && hashAt(words, slot) != hash) {
            slot = format.next(slot);
        }
        return slot != free;
    }

    private void write(LongBuffer words, int slot, Entry entry, Entry.Part part) {
        int offset = part.offset - Entry.KEY;
        if (part.isInline()) {
            SlotFormat.write(words, slot, offset, part.tuple.width, entry);
        } else {
            words.put(slot + offset, spills.add(part.packed()));
        }
    }

    private void read(LongBuffer words, int slot, Entry entry, Entry.Part part) {
        int offset = part.offset - Entry.KEY;
        long first = words.get(slot + offset);
        if (Encoding.isInline(first)) {
            SlotFormat.read(words, slot, offset, part.tuple.width, entry);
        } else {
            spills.read(first, part.spill());
        }
    }

    private int splitSize(int depth) {
        return depth < SMALL_DEPTH ? format.slots() / 4 : format.slots() * 2 / 3;
    }

    /** Keys fall unevenly among segments, so each is left room for seven standard deviations above its share. */
    private long sureToFit(int depth) {
        int limit = splitSize(depth);
        return depth == 0 ? limit : (limit - 7 * (long) Math.sqrt(limit)) << depth;
    }

    private void split(int index) {
        Segment full = directory.at(index);
        Segment low = spare == null ? new Segment(memory, format) : spare;
        Segment high = new Segment(memory, format);
        full.forEach((words, slot) -> {
            long hash = hashAt(words, slot);
            Segment target = Directory.isHigh(hash, full.depth) ? high : low;
            format.copy(words, slot, target.words, format.freeSlotFor(target.words, hash));
            target.size++;
        });
        directory.replace(index, low, high);
        ages.filled(low.words);
        ages.filled(high.words);
        full.clear();
        spare = full;
    }
}
