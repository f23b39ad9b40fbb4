package dev.highwater.codecs;

import dev.highwater.InvalidRowException;
import dev.highwater.codecs.internal.bytes.Messages;
import org.jspecify.annotations.Nullable;

/** One record cannot be read. The reader is unharmed and can go on to the next. */
public final class UnreadableRecordException extends InvalidRowException {
    private static final long serialVersionUID = 1;

    private final String source;
    private final long line;
    private final @Nullable String column;
    private final @Nullable String value;
    private final String problem;

    UnreadableRecordException(
            String source, long line, @Nullable String column, @Nullable String value, String problem) {
        super(Messages.place(source, line) + problem);
        this.source = source;
        this.line = line;
        this.column = column;
        this.value = value;
        this.problem = problem;
    }

    /** Returns the name of the input. */
    public String source() {
        return source;
    }

    /** Returns the line on which the record starts, from 1. */
    public long line() {
        return line;
    }

    /** Returns the column at fault, or null if the fault is the whole record's. */
    public @Nullable String column() {
        return column;
    }

    /** Returns the value at fault, whole and not escaped, or null if there is none. */
    public @Nullable String value() {
        return value;
    }

    /** Returns the message without the input's name and the line. */
    public String problem() {
        return problem;
    }

    /** Records no stack trace: the fault is in the data, and a file may have one in every record. */
    @Override
    public synchronized Throwable fillInStackTrace() {
        return this;
    }
}
