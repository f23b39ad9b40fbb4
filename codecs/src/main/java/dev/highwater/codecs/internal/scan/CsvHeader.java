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
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the header of a CSV input and its delimiter, and consumes everything up to the first record. */
public final class CsvHeader {
    // A title cannot be told from a header by its looks, least of all on a pipe whose next line has not
    // arrived. The columns that the caller expects settle it: the header is the first line that has them.
    // If none has, the closest line is taken, so that the error lists the columns that do exist.

    private static final String TORN_JSON = "the first line looks like the end of a JSON object, not a CSV header."
            + " Pass RecordReader.Builder.jsonLines, and catch UnreadableRecordException to set that line aside.";
    private static final String JSON_ARRAYS = "the first line looks like a JSON array, not a CSV header."
            + " Pass RecordReader.Builder.jsonLines, and name the columns by index from 0.";

    /** Its first value tells it from bracketed names, as in {@code [id],[name]}. */
    private static final Pattern JSON_ARRAY = Pattern.compile("(?s)\\[\\s*(?:[-0-9\"\\[{]|null|true|false).*]");

    private static final int MAX_LINES_SEARCHED = 64;

    /** One line as read with one delimiter. Its start and end count from the start of the input. */
    private record Candidate(
            char delimiter,
            List<String> names,
            int width,
            int matched,
            boolean hasNumber,
            boolean hasAllNames,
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
    private final Slice cell = new Slice();
    private Collection<String> expected;
    private String delimiters;
    private int widestAbove;
    private boolean followsGap;

    private List<String> names = List.of();
    private long line = 1;
    private byte[] text = {};
    private byte[] separatorLine = {};
    private final byte[] preamble;
    private final Set<String> preambleLines = new HashSet<>();
    private final boolean isInInput;

    public CsvHeader(CsvScanner scanner, CsvForm form, Collection<String> expected) throws IOException {
        this.input = scanner.input;
        this.scanner = scanner;
        this.delimiters = form.delimiters();
        this.expected = expected;
        scanner.delimiter(delimiters.charAt(0));
        input.mark();
        int byteOrderMark = input.byteOrderMarkLength();
        input.position(input.position() + byteOrderMark);
        readSeparatorLine();
        List<String> stated = form.columns();
        isInInput = stated == null;
        preamble = stated == null ? takeHeader() : takeNoHeader(stated);
        Collections.addAll(
                preambleLines,
                new String(preamble, StandardCharsets.UTF_8)
                        .replace("\uFEFF", "")
                        .split("[\r\n]"));
    }

    /** Whether the names were read from a line of the input. */
    public boolean isInInput() {
        return isInInput;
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

    /** Whether these bytes, which have no line end, are the header's or the {@code sep=} line's. */
    public boolean isRepeatedAt(byte[] bytes, int offset, int length) {
        return holds(bytes, offset, length, text) || holds(bytes, offset, length, separatorLine);
    }

    /** Whether they are those of another line of the preamble, such as a title. */
    public boolean isTitleAt(byte[] bytes, int offset, int length) {
        return preambleLines.contains(new String(bytes, offset, length, StandardCharsets.UTF_8));
    }

    /** What to do if the line taken for the header is JSON: an array, or an object joined in mid-line. Else null. */
    public @Nullable String remedyForJson() {
        String line = new String(text, StandardCharsets.ISO_8859_1).strip();
        if (JSON_ARRAY.matcher(line).matches()) {
            return JSON_ARRAYS;
        }
        return line.endsWith("}") && (line.contains("\":") || !line.contains("{")) ? TORN_JSON : null;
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
            separatorLine = text.replace("\r", "").replace("\n", "").getBytes(StandardCharsets.ISO_8859_1);
            input.position(input.position() + length);
            line++;
        }
    }

    private byte[] takeHeader() throws IOException {
        Candidate header = search();
        byte[] taken = input.takeMarked(header == null ? input.sinceMark() : header.end());
        if (header != null) {
            text = Arrays.copyOfRange(taken, header.start(), header.start() + header.textLength());
            accept(header, header.names());
            line = header.nextLine();
        }
        return taken;
    }

    /** The first record shows the delimiter and the number of columns, and is left to be read. */
    private byte[] takeNoHeader(List<String> stated) throws IOException {
        int length = input.sinceMark();
        long firstLine = line;
        expected = List.of();
        Candidate first = search();
        line = firstLine;
        if (first != null && stated.isEmpty()) {
            accept(
                    first,
                    IntStream.rangeClosed(1, first.names().size())
                            .mapToObj(Integer::toString)
                            .toList());
        } else if (first != null) {
            accept(first, stated);
            text = String.join(String.valueOf(first.delimiter()), stated).getBytes(StandardCharsets.UTF_8);
        }
        return input.takeMarked(length);
    }

    private @Nullable Candidate search() throws IOException {
        Candidate best = null;
        Candidate previous = null;
        int searched = 0;
        while (searched < MAX_LINES_SEARCHED && input.sinceMark() <= Limits.MAX_LOOK_AHEAD_BYTES) {
            if (input.peek(0) < 0) {
                return best;
            }
            int length = scanner.commentLength(line);
            if (length > 0) {
                input.position(input.position() + length);
                line++;
                followsGap = true;
                continue;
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
            if (previous != null && previous.hasAllNames() && !previous.hasNumber() && next.hasNumber()) {
                return previous; // It could have been a record, but the numbers start below it.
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
            previous = next;
        }
        if (best == null) {
            throw new InputException(Messages.place(input.name(), line) + "there is still no header after "
                    + (Limits.MAX_LOOK_AHEAD_BYTES >> 20) + " MiB of blank lines. Check the input.");
        }
        return best;
    }

    private static boolean holds(byte[] bytes, int offset, int length, byte[] line) {
        return length == line.length && Arrays.equals(bytes, offset, offset + length, line, 0, length);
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
            hasNumber |= !cell.isNull() && HeaderLooks.startsAsNumber(cells.get(i));
        }
        // A record can hold an expected name as a value. It is no wider than the true header above it.
        boolean isRecord = width <= widestAbove && (hasNumber || (expected.size() == 1 && !followsGap));
        int matched = countExpected(cells);
        return new Candidate(
                delimiter,
                cells,
                width,
                isRecord ? 0 : matched,
                hasNumber,
                matched == expected.size(),
                fault == null
                        ? null
                        : Messages.place(input.name(), line) + (isInInput ? "the header" : "the first record")
                                + " cannot be read: " + fault,
                input.sinceMark() + scanner.contentStart() - input.position(),
                scanner.contentLength(),
                input.sinceMark() + length,
                line + 1 + scanner.innerLineBreaks());
    }

    private int countExpected(List<String> cells) {
        int count = 0;
        for (String name : expected) {
            count += ColumnNames.isAmong(name, cells) ? 1 : 0;
        }
        return count;
    }

    private void accept(Candidate header, List<String> columns) throws InputException {
        String fault = header.fault();
        if (fault != null) {
            String json = remedyForJson();
            throw new InputException(json == null ? fault : Messages.escape(input.name()) + ": " + json);
        }
        scanner.delimiter(header.delimiter());
        names = List.copyOf(columns);
    }
}
