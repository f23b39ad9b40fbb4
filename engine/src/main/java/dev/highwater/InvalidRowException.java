package dev.highwater;

/** A row that cannot be read. It was refused before it changed anything, and the next row is welcome. */
public class InvalidRowException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    /** The row's place in its batch. */
    private final int batchIndex;

    /** Creates one with a message that names the value and the remedy. */
    public InvalidRowException(String message) {
        super(message);
        batchIndex = -1;
    }

    InvalidRowException(int batchIndex, InvalidRowException cause) {
        super("row " + batchIndex + " of the batch: " + cause.getMessage());
        this.batchIndex = batchIndex;
    }

    /** The index of the refused row, if it was published in a batch; else -1. The other rows are still filled. */
    public final int batchIndex() {
        return batchIndex;
    }
}
