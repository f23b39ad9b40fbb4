package dev.highwater.codecs.internal.scan;

import dev.highwater.codecs.internal.bytes.EightBytes;
import dev.highwater.codecs.internal.bytes.Limits;
import dev.highwater.codecs.internal.bytes.Slice;
import dev.highwater.codecs.internal.io.Window;
import org.jspecify.annotations.Nullable;

/** Scans CSV records eight bytes at a time. Allocates nothing per record. */
public final class CsvScanner extends Scanner {
    // The scan notes only where cells end. Padding and quotes are taken off when a cell is asked for,
    // since most cells never are. A quote opens a quoted cell only at the cell's start.

    private static final String UNCLOSED =
            "a quote is never closed. Close it, and write a quote inside quotes as \"\".";
    private static final String AFTER_QUOTE = "text follows a closing quote. Write a quote inside quotes as \"\".";

    private final int[] ends = new int[Limits.MAX_COLUMNS + 1];
    private byte delimiter;
    private long delimiters;
    private byte[] unescaped = {};

    private int start;
    private int cells;
    private int innerLineBreaks;
    private boolean hasEscapes;
    private @Nullable String fault;

    public CsvScanner(Window input) {
        super(input);
    }

    public static boolean canDelimit(int character) {
        return character > 0 && character < 0x80 && character != '"' && character != '\r' && character != '\n';
    }

    void delimiter(char character) {
        delimiter = (byte) character;
        delimiters = EightBytes.repeat(character);
    }

    public char delimiter() {
        return (char) delimiter;
    }

    @Override
    int scan() {
        byte[] bytes = input.bytes();
        start = Window.afterByteOrderMark(bytes, input.position());
        innerLineBreaks = 0;
        hasEscapes = false;
        fault = null;
        int count = 0;
        int word = start;
        while (true) {
            long eight = EightBytes.read(bytes, word);
            long hits = EightBytes.equalTo(eight, delimiters) | EightBytes.below(eight, '"' + 1);
            int next = word + Long.BYTES;
            for (; hits != 0; hits &= hits - 1) {
                int at = word + EightBytes.first(hits);
                byte found = bytes[at];
                if (found == delimiter) {
                    ends[Math.min(count++, Limits.MAX_COLUMNS)] = at;
                } else if (found == '\n' || found == '\r') {
                    ends[Math.min(count, Limits.MAX_COLUMNS)] = at;
                    cells = count + 1;
                    return input.afterLineEnd(at);
                } else if (found == '"' && opensCell(bytes, at)) {
                    next = afterQuoted(bytes, at + 1);
                    break;
                }
            }
            word = next;
        }
    }

    @Override
    public boolean isBlank() {
        byte[] bytes = input.bytes();
        int at = start;
        while (bytes[at] == delimiter || Slice.isSpace(bytes[at])) {
            at++;
        }
        return at == start + contentLength();
    }

    @Override
    public int innerLineBreaks() {
        return innerLineBreaks;
    }

    @Override
    String whyEndless() {
        return UNCLOSED.equals(fault) ? "It looks as if " + UNCLOSED : super.whyEndless();
    }

    /** Where the record's text starts, past any byte order mark. */
    public int contentStart() {
        return start;
    }

    /** The length of the text, without the line end. */
    public int contentLength() {
        return ends[Math.min(cells - 1, Limits.MAX_COLUMNS)] - start;
    }

    public int cells() {
        return cells;
    }

    /** Why the cells of the record cannot be read, or null if they can. */
    public @Nullable String fault() {
        if (fault == null && cells > Limits.MAX_COLUMNS) {
            return "the record has " + cells + " cells, and the limit is " + Limits.MAX_COLUMNS + ".";
        }
        return fault;
    }

    /** Points the cell at a value of a record that has no fault. */
    public void read(int index, Slice cell) {
        byte[] bytes = input.bytes();
        int from = index == 0 ? start : ends[index - 1] + 1;
        int to = ends[index];
        if (from < to && bytes[from] > '"' && bytes[to - 1] > ' ') {
            cell.set(bytes, from, to - from);
        } else {
            readWrapped(bytes, from, to, cell);
        }
    }

    /** Takes off padding and quotes. */
    private void readWrapped(byte[] bytes, int cellStart, int cellEnd, Slice cell) {
        int from = afterPadding(bytes, cellStart);
        int to = cellEnd;
        while (to > from && isPadding(bytes[to - 1])) {
            to--;
        }
        boolean isQuoted = bytes[from] == '"';
        if (isQuoted) {
            from++;
            to--;
        }
        from = Window.afterByteOrderMark(bytes, from);
        if (from == to) {
            cell.setNull();
        } else if (isQuoted && hasEscapes) {
            unescape(bytes, from, to, cell);
        } else {
            cell.set(bytes, from, to - from);
        }
    }

    private boolean opensCell(byte[] bytes, int quote) {
        int at = quote;
        while (at > start && isPadding(bytes[at - 1])) {
            at--;
        }
        return at == start || bytes[at - 1] == delimiter;
    }

    /** The index after the closing quote, or the limit if there is none yet. */
    private int afterQuoted(byte[] bytes, int from) {
        int limit = input.limit();
        int at = from;
        while (at < limit) {
            byte found = bytes[at++];
            if (found == '"') {
                if (bytes[at] != '"') {
                    checkCellEnds(bytes[afterPadding(bytes, at)]);
                    return at;
                }
                hasEscapes = true;
                at++;
            } else if (found == '\n' || (found == '\r' && bytes[at] != '\n')) {
                innerLineBreaks++;
            }
        }
        fault = UNCLOSED;
        return limit;
    }

    private void checkCellEnds(byte next) {
        if (next != delimiter && next != '\n' && next != '\r') {
            fault = AFTER_QUOTE;
        }
    }

    private void unescape(byte[] bytes, int from, int to, Slice cell) {
        if (unescaped.length < to - from) {
            unescaped = new byte[2 * (to - from)];
        }
        int length = 0;
        int at = from;
        while (at < to) {
            unescaped[length++] = bytes[at];
            at += bytes[at] == '"' ? 2 : 1;
        }
        cell.set(unescaped, 0, length);
    }

    private int afterPadding(byte[] bytes, int from) {
        int at = from;
        while (isPadding(bytes[at])) {
            at++;
        }
        return at;
    }

    private boolean isPadding(byte value) {
        return value <= ' ' && Slice.isSpace(value) && value != delimiter;
    }
}
