package dev.highwater.codecs;

import dev.highwater.codecs.internal.bytes.Limits;
import dev.highwater.codecs.internal.bytes.Messages;
import dev.highwater.codecs.internal.bytes.Slice;
import dev.highwater.codecs.internal.io.Window;
import dev.highwater.codecs.internal.scan.Scanner;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over the records of a text input, which gives both their bytes as read and their cells.
 *
 * <p>The {@linkplain #preamble preamble} and the records together are every byte of the input. One thread only. Reading
 * allocates nothing per record. For a format of your own, extend {@link LineReader}.
 */
public abstract class RecordReader implements Closeable {
    private final Window input;
    private final Scanner scanner;
    private final long firstLine;
    private final Cell cell = new Cell();
    private final Fields fields = new Fields(this, cell.slice);

    private Dialect dialect = new Dialect();
    private boolean hasNullMarkers;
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
        return builder().open(input, expected);
    }

    /**
     * Reads CSV delimited by commas, semicolons, tabs, bars, or what a {@code sep=} line states.
     *
     * @param expected the columns that the caller will ask for. The header is the first line that has them, so
     *     with none it is the first line that is not blank.
     */
    public static RecordReader csv(Input input, Collection<String> expected) throws IOException {
        return builder().csv().open(input, expected);
    }

    /**
     * Reads CSV with the given delimiter.
     *
     * @param expected as for {@link #csv(Input, Collection)}
     * @throws SchemaException if the delimiter is not ASCII, or is a quote or a line end
     */
    public static RecordReader csv(Input input, char delimiter, Collection<String> expected) throws IOException {
        return builder().delimiter(delimiter).open(input, expected);
    }

    /** Reads one JSON object from each line. */
    public static RecordReader jsonLines(Input input) throws IOException {
        return builder().jsonLines().open(input, List.of());
    }

    /** Starts on readers for inputs with no header, with comments or with null markers. */
    public static Builder builder() {
        return new Builder();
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
     * Failing those, {@code a|b} is the first of several columns that has a value, and {@code a+b} is their values with a
     * space between. Call it before {@link #next}, as it may look ahead. An empty input has every column.
     *
     * @return the number by which to ask for the column's {@linkplain #cell cell}
     * @throws SchemaException unless exactly one column matches
     */
    public final int field(String name) throws IOException {
        return fields.number(name);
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

    /** Returns whether the record is no row: a blank line, a comment, bare delimiters or the header over again. */
    public final boolean isBlank() {
        return scanner.isComment() || holdsNoRow();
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
        String column = fields.name(field);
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

    /** Of a record that is no comment. */
    boolean holdsNoRow() {
        return scanner.isBlank();
    }

    /** As {@link #find}, but null for a name that the input has not shown. */
    @Nullable
    Integer findIfShown(String name, boolean mayWait) throws IOException {
        try {
            return find(name);
        } catch (SchemaException unknown) {
            return null;
        }
    }

    /** As {@link #find}, for a name that a later record may have, if the format allows that. */
    int findUnseen(String name) throws IOException {
        return find(name);
    }

    /** Whether the field is several columns, whose values come with a space between them. */
    final boolean isJoined(int field) {
        return fields.isJoined(field);
    }

    /** Says that this record's result is probably not what was meant, unless a doubt of this kind was raised before. */
    final void doubt(String kind, String sentences) {
        doubt(kind, line, sentences);
    }

    final void doubt(String kind, long atLine, String sentences) {
        dialect.doubt(kind, Messages.place(source(), atLine) + sentences);
    }

    final RecordReader speak(Dialect stated) {
        dialect = stated;
        hasNullMarkers = !stated.nullMarkers.isEmpty();
        scanner.commentPrefix(stated.commentPrefix);
        return this;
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
        if (fields.isCompound(field)) {
            fields.readCompound(field);
        } else {
            read(field, cell);
        }
        if (hasNullMarkers && dialect.marksNull(cell.slice)) {
            cell.setNull();
        }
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

    /** Where the records name their own columns, none is known until one has come. */
    final void awaitFirstRecord() throws IOException {
        if (delimiter() == 0 && nextLine == firstLine) {
            startLookingAhead();
            try {
                lookAhead(true);
            } finally {
                rewind();
            }
        }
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
        nextLine += scanner.isComment() ? 1 : 1 + scanner.innerLineBreaks();
        isPrepared = false;
        return true;
    }

    /** Collects what the user states about the form of some inputs. It and its readers belong to one thread. */
    public static final class Builder {
        private final Dialect dialect = new Dialect();

        private Builder() {}

        /** States that the inputs are CSV. Otherwise those that start with a JSON object are JSON Lines. */
        public Builder csv() {
            dialect.format = Dialect.Format.CSV;
            return this;
        }

        /** States that the inputs are JSON Lines. */
        public Builder jsonLines() {
            dialect.format = Dialect.Format.JSON_LINES;
            return this;
        }

        /** States that the inputs are CSV with this delimiter: an ASCII character that is no quote or line end. */
        public Builder delimiter(char delimiter) {
            dialect.delimitBy(delimiter);
            return csv();
        }

        /** States that the inputs are CSV with no header. Their columns are named by number, from 1. */
        public Builder noHeader() {
            return columns(List.of());
        }

        /** States that the inputs are CSV with no header, and names all their columns. */
        public Builder columns(List<String> names) {
            dialect.columns = List.copyOf(names);
            return this;
        }

        /** States that a line which starts with this text is a comment. */
        public Builder comment(String prefix) {
            dialect.commentWith(prefix);
            return this;
        }

        /** Adds a value that stands for null, such as {@code NULL}. Its case counts. */
        public Builder nullMarker(String marker) {
            dialect.nullMarkers.add(marker.getBytes(StandardCharsets.UTF_8));
            return this;
        }

        /** Reports where a result is probably not what was meant, once for each cause. The listener may throw. */
        public Builder onDoubt(Consumer<String> listener) {
            dialect.onDoubt = listener;
            return this;
        }

        /** Opens an input. The columns expected are as for {@link RecordReader#csv(Input, Collection)}. */
        public RecordReader open(Input input, Collection<String> expected) throws IOException {
            return dialect.open(input, expected);
        }
    }
}
