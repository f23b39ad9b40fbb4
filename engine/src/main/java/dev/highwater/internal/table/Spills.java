package dev.highwater.internal.table;

import dev.highwater.internal.encoding.Encoding;
import dev.highwater.internal.encoding.Words;

/** Keeps values that have no inline form. A slot or a held row has a reference in place of such a value's first word. */
public final class Spills {
    // A value is a chain of chunks:  | next chunk | word | word | word |
    // The last has the complement of the value's length in place of a link. Since any chunk serves any value, the
    // memory needed depends on what is held now, not on what was held before.

    private static final int CHUNK_WORDS = 4;
    private static final int VALUE_WORDS = CHUNK_WORDS - 1;

    /** A reference is neither a free slot's mark nor {@linkplain Encoding#isInline inline}. */
    private static final long FIRST_REFERENCE = SlotFormat.FREE + 1;

    private final Arena arena;

    public Spills(Memory memory) {
        arena = new Arena(memory, CHUNK_WORDS);
    }

    /** What a value of this many packed words takes here. */
    public static int bytesFor(int words) {
        return (words + VALUE_WORDS - 1) / VALUE_WORDS * CHUNK_WORDS * Long.BYTES;
    }

    public long add(Words value) {
        long first = arena.allocate();
        long chunk = first;
        for (int i = 0; ; ) {
            for (int word = 1; word < CHUNK_WORDS && i < value.length(); word++) {
                arena.put(chunk + word, value.get(i++));
            }
            long next = i < value.length() ? arena.allocate() : ~value.length();
            arena.put(chunk, next);
            if (next < 0) {
                return FIRST_REFERENCE + first;
            }
            chunk = next;
        }
    }

    public void read(long reference, Words into) {
        into.clear();
        long chunk = reference - FIRST_REFERENCE;
        for (; chunk >= 0; chunk = arena.get(chunk)) {
            for (int word = 1; word < CHUNK_WORDS; word++) {
                into.add(arena.get(chunk + word));
            }
        }
        into.resize((int) ~chunk);
    }

    /** No value is a prefix of another, so a difference comes before the end of either. */
    boolean holds(long reference, Words value) {
        long chunk = reference - FIRST_REFERENCE;
        for (int i = 0, word = 1; i < value.length(); i++, word++) {
            if (word > VALUE_WORDS) {
                chunk = arena.get(chunk);
                word = 1;
            }
            if (arena.get(chunk + word) != value.get(i)) {
                return false;
            }
        }
        return true;
    }

    /** Frees the value that a slot's word refers to, if it is a reference. */
    public void release(long word) {
        if (!Encoding.isInline(word)) {
            long first = word - FIRST_REFERENCE;
            long last = first;
            for (long next = arena.get(last); next >= 0; next = arena.get(last)) {
                last = next;
            }
            arena.free(first, last);
        }
    }

    void reserve(long bytes) {
        arena.reserve((bytes + Long.BYTES - 1) / Long.BYTES);
    }

    void clear() {
        arena.clear();
    }
}
