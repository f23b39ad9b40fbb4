package dev.highwater.codecs;

import dev.highwater.codecs.internal.bytes.Limits;
import dev.highwater.codecs.internal.bytes.Messages;
import dev.highwater.codecs.internal.bytes.Slice;
import dev.highwater.codecs.internal.io.Window;
import dev.highwater.codecs.internal.scan.CsvHeader;
import dev.highwater.codecs.internal.scan.CsvScanner;
import dev.highwater.codecs.internal.scan.JsonStart;
import dev.highwater.codecs.internal.scan.Scanner;
import java.io.Closeable;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over the records of a text input, which gives both their bytes as read and their cells.
 *
 * <p>The {@linkplain #preamble preamble} and the records together are every byte of the input. One thread only. Reading
 * CSV allocates nothing per record. For a format of your own, extend {@link LineReader}.
 */
public abstract class RecordReader implements Closeable {
    private final Window input;
    private final Scanner scanner;
    private final long firstLine;
    private final Cell cell = new Cell();
    private final Map<String, Integer> fields = new HashMap<>();
    private final Map<Integer, String> fieldNames = new HashMap<>();

    private final Set<String> doubted = new HashSet<>();

    Consumer<String> doubts = doubt -> {};

    private long line;
    private long nextLine;
    private int offset;
    private int length;
    private boolean isPrepared;

    RecordReader(Scanner scanner, long firstLine) {
        this.input = scanner.input;
        this.scanner = scanner;
        this.firstLine = firstLine;
        this.nextLine = firstLine;
    }

    /**
     * Reads JSON Lines if the input starts with a JSON object, and otherwise CSV.
     *
     * @param expected as for {@link #csv(Input, Collection)}
     */
    public static RecordReader detect(Input input, Collection<String> expected) throws IOException {
        return JsonStart.isObject(input.window) ? jsonLines(input) : csv(input, expected);
    }

    /**
     * Reads CSV delimited by commas, semicolons, tabs, bars, or what a {@code sep=} line states.
     *
     * @param expected the columns that the caller will ask for. The header is the first line that has them, so
     *     with none it is the first line that is not blank.
     */
    public static RecordReader csv(Input input, Collection<String> expected) throws IOException {
        return csv(input, CsvHeader.USUAL_DELIMITERS, expected);
    }

    /**
     * Reads CSV with the given delimiter.
     *
     * @param expected as for {@link #csv(Input, Collection)}
     * @throws SchemaException if the delimiter is not ASCII, or is a quote or a line end
     */
    public static RecordReader csv(Input input, char delimiter, Collection<String> expected) throws IOException {
        if (!CsvScanner.canDelimit(delimiter)) {
            throw new SchemaException("the delimiter must be an ASCII character other than a quote or a line end: "
                    + Messages.quote(String.valueOf(delimiter)));
        }
        return csv(input, String.valueOf(delimiter), expected);
    }

    private static RecordReader csv(Input input, String delimiters, Collection<String> expected) throws IOException {
        CsvScanner scanner = new CsvScanner(input.window);
        return new CsvReader(scanner, new CsvHeader(scanner, delimiters, expected));
    }

    /** Reads one JSON object from each line. */
    public static RecordReader jsonLines(Input input) throws IOException {
        return JsonLinesReader.open(input);
    }

    /** Returns a copy of every byte before the first record: byte order mark, {@code sep=} line, title and header. */
    public abstract byte[] preamble();

    /** Returns the names in the header; none if the format has no header or the input is empty. */
    public List<String> header() {
        return List.of();
    }

    /** Returns what separates the cells; 0 if the format has no delimiter or the input is empty. */
    public char delimiter() {
        return 0;
    }

    /** Returns the first line end seen in the input, or a line feed if there has been none. */
    public final byte[] lineEnd() {
        return input.lineEnd();
    }

    /**
     * Finds a column: by its exact name, then as a dotted path into nested JSON, then ignoring case and outer spaces.
     * Call it before {@link #next}, as it may look ahead. An empty input has every column.
     *
     * @return the number by which to ask for the column's {@linkplain #cell cell}
     * @throws SchemaException unless exactly one column matches
     */
    public final int field(String name) throws IOException {
        Integer known = fields.get(name);
        if (known != null) {
            return known;
        }
        int field = find(name);
        fields.put(name, field);
        fieldNames.putIfAbsent(field, name);
        return field;
    }

    /**
     * Moves to the next record, malformed or not, and waits for it if need be.
     *
     * @return false at the end of the input
     * @throws InputException if the record is longer than 4 MiB, or the encoding is damaged
     */
    public final boolean next() throws IOException {
        return advance(true);
    }

    /** Returns whether the record is a blank line, which is no data and has no cells. */
    public final boolean isBlank() {
        return scanner.isBlank();
    }

    /** Returns the array that holds the record. Its bytes stay until the {@link Input.Host} reuses it. */
    public final byte[] buffer() {
        return input.bytes();
    }

    /** Returns the index of the record's first byte. */
    public final int offset() {
        return offset;
    }

    /** Returns the length of the record, with its line end. */
    public final int length() {
        return length;
    }

    /** Returns the line on which the record starts, from 1. */
    public final long line() {
        return line;
    }

    /**
     * Returns a value of the record, valid until the next cell or record is read.
     *
     * @throws UnreadableRecordException if the record is malformed
     */
    public final Cell cell(int field) {
        rawCell(field).toUtf8();
        return cell;
    }

    /** Returns an exception that places a problem, given as a sentence, at this record. */
    public final UnreadableRecordException unreadable(String problem) {
        return new UnreadableRecordException(source(), line, null, null, Messages.escape(problem));
    }

    /**
     * Returns an exception that places a problem at a cell of this record.
     *
     * @param problem the rest of a sentence whose subject is the value, such as {@code "is not a price."}
     */
    public final UnreadableRecordException unreadable(int field, String problem) {
        return unreadable(field, cell(field).text(), problem);
    }

    final UnreadableRecordException unreadable(int field, @Nullable String value, String problem) {
        String column = fieldNames.getOrDefault(field, String.valueOf(field));
        String subject = value == null ? " " : ": " + Messages.quote(value) + " ";
        return new UnreadableRecordException(
                source(), line, column, value, "column " + Messages.quote(column) + subject + Messages.escape(problem));
    }

    @Override
    public void close() throws IOException {
        input.close();
    }

    /**
     * Returns a number of the format's choosing for a column, the same for each name of that column.
     *
     * @throws SchemaException if there is no such column
     */
    protected abstract int find(String name) throws IOException;

    /** Sets the cell to this record's value for a field that {@link #find} returned. */
    protected abstract void read(int field, Cell cell);

    /** Checks the record before its first cell is read. */
    abstract void prepare();

    /** Whether the field is several columns, whose values come with a space between them. */
    final boolean isJoined(int field) {
        return false;
    }

    /** Says that this record's result is probably not what was meant, unless a doubt of this kind was raised before. */
    final void doubt(String kind, String sentences) {
        if (doubted.add(kind)) {
            doubts.accept(Messages.place(source(), line) + sentences);
        }
    }

    final String source() {
        return input.name();
    }

    /** A cell whose bytes are in the encoding of the input. */
    final Slice rawCell(int field) {
        if (!isPrepared) {
            prepare();
            isPrepared = true;
        }
        read(field, cell);
        return cell.slice;
    }

    /** Starts reading records that {@link #rewind} will give back. */
    final void startLookingAhead() {
        if (nextLine != firstLine) {
            throw new IllegalStateException("find columns and infer types before the first call of next()");
        }
        input.mark();
    }

    /** Moves to the next record that is not blank, unless it is past the limit or would need an unwanted wait. */
    final boolean lookAhead(boolean mayWait) throws IOException {
        while (!hasLookedTooFar() && advance(mayWait)) {
            if (!isBlank()) {
                return true;
            }
        }
        return false;
    }

    final boolean hasLookedTooFar() {
        return input.sinceMark() > Limits.MAX_LOOK_AHEAD_BYTES;
    }

    final void rewind() {
        input.rewind();
        nextLine = firstLine;
    }

    private boolean advance(boolean mayWait) throws IOException {
        length = scanner.nextLength(nextLine, mayWait);
        if (length == 0) {
            return false;
        }
        offset = input.position();
        input.position(offset + length);
        line = nextLine;
        nextLine += 1 + scanner.innerLineBreaks();
        isPrepared = false;
        return true;
    }
}
