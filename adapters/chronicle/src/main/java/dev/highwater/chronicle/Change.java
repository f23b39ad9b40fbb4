package dev.highwater.chronicle;

import java.nio.ByteBuffer;

/** A write to the store as read back from the redo log: the progress after it, and what it did to the keys. */
record Change(int kind, ByteBuffer progress, ByteBuffer key, ByteBuffer value) {
    /** Only the progress changed. */
    static final int ADVANCE = 1;

    static final int PUT = 2;
    static final int REMOVE = 3;
    static final int CLEAR = 4;

    /** The map was whole and on disk. The value is its number of keys. */
    static final int CLOSE = 5;

    static Change advanceTo(ByteBuffer progress) {
        return new Change(ADVANCE, progress, RedoLog.NOTHING, RedoLog.NOTHING);
    }

    /** Whether this change, which may have been cut short, makes the map's entry for the key void. */
    boolean supersedes(ByteBuffer storedKey) {
        return kind == CLEAR || ((kind == PUT || kind == REMOVE) && key.equals(storedKey));
    }
}
