package dev.highwater.codecs;

/** The options do not fit the input, or leave open how to read it. The message says what to state. */
public final class SchemaException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    /** Creates one with a message for the user. */
    public SchemaException(String message) {
        super(message);
    }

    SchemaException(String message, Throwable cause) {
        super(message, cause);
    }
}
