package dev.highwater.tools.io;

import java.io.IOException;

/** A signal ended live input inside a line. Half a record may look whole, so it must not be judged. */
public final class BrokenOffException extends IOException {
    private static final long serialVersionUID = 1L;

    BrokenOffException() {
        super("stopped in the middle of a line");
    }
}
