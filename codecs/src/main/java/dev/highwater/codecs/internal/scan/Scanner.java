package dev.highwater.codecs.internal.scan;

import dev.highwater.codecs.InputException;
import dev.highwater.codecs.internal.bytes.Limits;
import dev.highwater.codecs.internal.bytes.Messages;
import dev.highwater.codecs.internal.io.Window;
import java.io.IOException;

/** Finds where records end. A scan that runs out of bytes starts over, so it keeps no state between reads. */
public abstract class Scanner {
    public final Window input;

    Scanner(Window input) {
        this.input = input;
    }

    /** The index after the record at the input's position, or {@link Window#INCOMPLETE}. */
    abstract int scan();

    /** Whether the record last scanned holds nothing but white space. */
    public abstract boolean isBlank();

    /** How many line breaks the record last scanned holds before its own. */
    public int innerLineBreaks() {
        return 0;
    }

    /** The likely reason why the record last scanned does not end. */
    String whyEndless() {
        return "Check the format and the line ends.";
    }

    /**
     * Scans the next record, reading as much as it needs, and leaves the position at its start.
     *
     * @return its length; 0 at the end of the input, or if it has not arrived and the caller will not wait
     */
    public final int nextLength(long line, boolean mayWait) throws IOException {
        int end = scan();
        if (end == Window.INCOMPLETE) {
            end = fillAndScan(line, mayWait);
        }
        return checkLength(end, line);
    }

    private int fillAndScan(long line, boolean mayWait) throws IOException {
        int end = Window.INCOMPLETE;
        while (end == Window.INCOMPLETE) {
            checkLength(input.limit(), line);
            if (!mayWait && !input.isReady()) {
                return input.position();
            }
            input.fill();
            end = scan();
        }
        return end;
    }

    private int checkLength(int end, long line) throws InputException {
        int length = end - input.position();
        if (length > Limits.MAX_RECORD_BYTES) {
            throw new InputException(Messages.place(input.name(), line) + "the record is longer than the limit of "
                    + (Limits.MAX_RECORD_BYTES >> 20) + " MiB. " + whyEndless());
        }
        return length;
    }
}
