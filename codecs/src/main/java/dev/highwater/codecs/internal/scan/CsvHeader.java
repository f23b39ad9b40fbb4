package dev.highwater.codecs.internal.scan;

import dev.highwater.codecs.InputException;
import dev.highwater.codecs.internal.bytes.Limits;
import dev.highwater.codecs.internal.bytes.Messages;
import dev.highwater.codecs.internal.bytes.Slice;
import dev.highwater.codecs.internal.io.Window;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the header of a CSV input and its delimiter, and consumes everything up to the first record. */
public final class CsvHeader {
    // A title cannot be told from a header by its looks, least of all on a pipe whose next line has not
    // arrived. The columns that the caller expects settle it: the header is the first line that has them.
    // If none has, the closest line is taken, so that the error lists the columns that do exist.

    public static final String USUAL_DELIMITERS = ",;\t|";
    public static final String TORN_JSON = "the first line looks like the end of a JSON object, not a CSV header."
            + " Pass --format jsonl, and --rejected FILE to set that line aside.";

    private static final int MAX_LINES_SEARCHED = 64;

    /** One line as read with one delimiter. Its start and end count from the start of the input. */
    private record Candidate(
            char delimiter,
            List<String> names,
            int width,
            int matched,
            @Nullable String fault,
            int start,
            int textLength,
            int end,
            long nextLine) {

        boolean beats(Candidate other) {
            return matched != other.matched ? matched > other.matched : width > other.width;
        }
    }

    private final Window input;
    private final CsvScanner scanner;
    private final Collection<String> expected;
    private final Slice cell = new Slice();
    private String delimiters;
    private int widestAbove;
    private boolean followsGap;

    private List<String> names = List.of();
    private long line = 1;
    private int start;
    private int textLength;
    private final byte[] preamble;

    public CsvHeader(CsvScanner scanner, String delimiters, Collection<String> expected) throws IOException {
        this.input = scanner.input;
        this.scanner = scanner;
        this.delimiters = delimiters;
        this.expected = expected;
        scanner.delimiter(delimiters.charAt(0));
        input.mark();
        int byteOrderMark = input.byteOrderMarkLength();
        input.position(input.position() + byteOrderMark);
        readSeparatorLine();
        Candidate header = search();
        preamble = input.takeMarked(header == null ? input.sinceMark() : header.end());
        if (header != null) {
            accept(header);
        }
    }

    public List<String> names() {
        return names;
    }

    public byte[] preamble() {
        return preamble.clone();
    }

    public long firstRecordLine() {
        return line;
    }

    /** Whether these bytes, which have no line end, are the header's. */
    public boolean isRepeatedAt(byte[] bytes, int offset, int length) {
        return length == textLength && Arrays.equals(bytes, offset, offset + length, preamble, start, start + length);
    }

    /** Whether the line taken for the header is what a reader sees first on joining JSON Lines in mid-line. */
    public boolean isTailOfJson() {
        String text = new String(preamble, start, textLength, StandardCharsets.ISO_8859_1).strip();
        return text.endsWith("}") && (text.contains("\":") || !text.contains("{"));
    }

    /** Excel's {@code sep=;}. A delimiter that the caller stated still wins. */
    private void readSeparatorLine() throws IOException {
        int length = new LineScanner(input).nextLength(line, true);
        String text = new String(input.bytes(), input.position(), length, StandardCharsets.ISO_8859_1);
        int at = text.startsWith("\"") ? 1 : 0;
        if (!text.regionMatches(true, at, "sep=", 0, 4) || length < at + 5) {
            return;
        }
        char stated = text.charAt(at + 4);
        if (CsvScanner.canDelimit(stated)
                && text.substring(at + 5).replace(stated, ' ').replace('"', ' ').isBlank()) {
            delimiters = delimiters.length() == 1 ? delimiters : String.valueOf(stated);
            input.position(input.position() + length);
            line++;
        }
    }

    private @Nullable Candidate search() throws IOException {
        Candidate best = null;
        int searched = 0;
        while (searched < MAX_LINES_SEARCHED && input.sinceMark() <= Limits.MAX_LOOK_AHEAD_BYTES) {
            if (input.peek(0) < 0) {
                return best;
            }
            Candidate next = readLine();
            input.position(input.position() + next.end() - input.sinceMark());
            line = next.nextLine();
            if (next.width() == 0 && next.fault() == null) {
                followsGap = true;
                continue;
            }
            if (next.matched() == expected.size()) {
                return next;
            }
            if (best != null && isRecordOf(best, next) && input.position() == input.limit() && !input.isReady()) {
                return best; // A column is missing, and a live pipe should not have to fill the search to hear it.
            }
            if (best == null || next.matched() > best.matched() || (isTitle(best) && next.width() > 1)) {
                best = next;
            }
            widestAbove = Math.max(widestAbove, next.width());
            followsGap = false;
            searched++;
        }
        if (best == null) {
            throw new InputException(Messages.place(input.name(), line) + "there is still no header after "
                    + (Limits.MAX_LOOK_AHEAD_BYTES >> 20) + " MiB of blank lines. Check the input.");
        }
        return best;
    }

    private static boolean isRecordOf(Candidate header, Candidate line) {
        return header.matched() > 0 && line.matched() == 0 && line.width() == header.width();
    }

    private static boolean isTitle(Candidate candidate) {
        return candidate.width() == 1 && candidate.matched() == 0;
    }

    private Candidate readLine() throws IOException {
        Candidate best = readLine(delimiters.charAt(0));
        for (int i = 1; i < delimiters.length() && !isCertain(best); i++) {
            Candidate other = readLine(delimiters.charAt(i));
            // A line that is malformed with one delimiter is not a single column with another.
            if (other.beats(best) && (best.fault() == null || other.width() > 1)) {
                best = other;
            }
        }
        return best;
    }

    private boolean isCertain(Candidate candidate) {
        return candidate.width() > 1 && candidate.matched() > 0 && candidate.matched() == expected.size();
    }

    private Candidate readLine(char delimiter) throws IOException {
        scanner.delimiter(delimiter);
        int length = scanner.nextLength(line, true);
        String fault = scanner.fault();
        List<String> cells = new ArrayList<>();
        int width = 0;
        boolean hasNumber = false;
        for (int i = 0; fault == null && i < scanner.cells(); i++) {
            scanner.read(i, cell);
            cells.add(cell.toUtf8().toString());
            width += cell.isNull() ? 0 : 1;
            hasNumber |= !cell.isNull() && Character.isDigit(cells.get(i).charAt(0));
        }
        // A record can hold an expected name as a value. It is no wider than the true header above it.
        boolean isRecord = width <= widestAbove && (hasNumber || (expected.size() == 1 && !followsGap));
        return new Candidate(
                delimiter,
                cells,
                width,
                isRecord ? 0 : countExpected(cells),
                fault == null ? null : Messages.place(input.name(), line) + "the header cannot be read: " + fault,
                input.sinceMark(),
                scanner.contentLength(),
                input.sinceMark() + length,
                line + 1 + scanner.innerLineBreaks());
    }

    private int countExpected(List<String> cells) {
        int count = 0;
        for (String name : expected) {
            count += ColumnNames.matches(name, cells).isEmpty() ? 0 : 1;
        }
        return count;
    }

    private void accept(Candidate header) throws InputException {
        start = header.start();
        textLength = header.textLength();
        String fault = header.fault();
        if (fault != null) {
            throw new InputException(isTailOfJson() ? Messages.escape(input.name()) + ": " + TORN_JSON : fault);
        }
        scanner.delimiter(header.delimiter());
        names = List.copyOf(header.names());
        line = header.nextLine();
    }
}
