package dev.highwater.codecs;

import java.io.IOException;

/** The input cannot be read any further. The message names the input, the cause and the remedy. */
public final class InputException extends IOException {
    private static final long serialVersionUID = 1;

    /** Creates one with a message for the user. */
    public InputException(String message) {
        super(message);
    }

    /** The same, with its cause. */
    public InputException(String message, Throwable cause) {
        super(message, cause);
    }
}
