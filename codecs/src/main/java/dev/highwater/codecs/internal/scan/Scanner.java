package dev.highwater.codecs.internal.scan;

import dev.highwater.codecs.InputException;
import dev.highwater.codecs.internal.bytes.Limits;
import dev.highwater.codecs.internal.bytes.Messages;
import dev.highwater.codecs.internal.io.Window;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds where records end. A scan that runs out of bytes starts over, so it keeps no state between reads. */
public abstract class Scanner {
    public final Window input;

    private byte @Nullable [] commentPrefix;
    private boolean isComment;

    Scanner(Window input) {
        this.input = input;
    }

    /** From now on, a line that starts with these bytes is a comment. Null for none. */
    public final void commentPrefix(byte @Nullable [] prefix) {
        commentPrefix = prefix;
    }

    /** Whether the record last found is a comment, which is one line and was not {@linkplain #scan scanned}. */
    public final boolean isComment() {
        return isComment;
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
        int end = scanOrSkip();
        if (end == Window.INCOMPLETE) {
            end = fillAndScan(line, mayWait);
        }
        return checkLength(end, line);
    }

    /** The length of the comment at the position, waiting for the first line if need be; 0 if there is none. */
    public final int commentLength(long line) throws IOException {
        if (commentPrefix == null) {
            return 0;
        }
        int length = new LineScanner(input).nextLength(line, true);
        return startsWith(commentPrefix) ? length : 0;
    }

    private int fillAndScan(long line, boolean mayWait) throws IOException {
        int end = Window.INCOMPLETE;
        while (end == Window.INCOMPLETE) {
            checkLength(input.limit(), line);
            if (!mayWait && !input.isReady()) {
                return input.position();
            }
            input.fill();
            end = scanOrSkip();
        }
        return end;
    }

    private int scanOrSkip() {
        isComment = commentPrefix != null && startsWith(commentPrefix);
        return isComment ? afterLine() : scan();
    }

    private boolean startsWith(byte[] prefix) {
        byte[] bytes = input.bytes();
        int from = Window.afterByteOrderMark(bytes, input.position());
        int to = from + prefix.length;
        return to <= input.limit() && Arrays.equals(bytes, from, to, prefix, 0, prefix.length);
    }

    private int afterLine() {
        byte[] bytes = input.bytes();
        int at = input.position();
        while (bytes[at] != '\n' && bytes[at] != '\r') {
            at++;
        }
        return input.afterLineEnd(at);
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
