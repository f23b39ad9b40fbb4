package dev.highwater.tools.io;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Ends a run with a message for the user and an exit status, and without a stack trace. */
public final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int status;

    private Failure(int status, String message) {
        super(message, null, true, false);
        this.status = status;
    }

    /** Bad data, or a file that cannot be used. */
    public static Failure of(String message) {
        return new Failure(1, message);
    }

    /** Bad flags. */
    public static Failure usage(String message) {
        return new Failure(2, message);
    }

    /** An I/O error, as in "ticks.csv: cannot read: no such file or folder". */
    public static Failure io(Object file, String verb, IOException cause) {
        return of(file + ": cannot " + verb + ": " + reason(cause));
    }

    private static String reason(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (cause instanceof AccessDeniedException) {
            return "permission denied";
        }
        String reason = cause instanceof FileSystemException named ? named.getReason() : cause.getMessage();
        return reason == null ? cause.toString() : reason;
    }

    public int status() {
        return status;
    }
}
