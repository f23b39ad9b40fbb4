package dev.highwater;

/** A row that cannot be read. It was refused before it changed anything, and the next row is welcome. */
public class InvalidRowException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    /** Creates one with a message that names the value and the remedy. */
    public InvalidRowException(String message) {
        super(message);
    }
}
