package dev.highwater.tools.io;

import java.io.IOException;

/** A signal ended live input. That is no end of file, at which half a record would be taken for a whole one. */
public final class BrokenOffException extends IOException {
    private static final long serialVersionUID = 1L;

    private final boolean leftBytesUnread;

    BrokenOffException(boolean leftBytesUnread) {
        super("stopped by a signal");
        this.leftBytesUnread = leftBytesUnread;
    }

    /** Whether some of what had arrived was not passed on, as with half of a compressed member. */
    boolean leftBytesUnread() {
        return leftBytesUnread;
    }
}
