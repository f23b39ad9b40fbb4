package dev.highwater;

/** State could not be saved or opened. The message gives the reason; state that was refused is left untouched. */
public final class StateException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Creates one with the reason and the remedy. */
    public StateException(String message) {
        super(message);
    }

    /** Creates one with the reason, the remedy and the underlying fault. */
    public StateException(String message, Throwable cause) {
        super(message, cause);
    }
}
