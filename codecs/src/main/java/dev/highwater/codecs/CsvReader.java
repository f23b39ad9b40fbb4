package dev.highwater.codecs;

import dev.highwater.codecs.internal.bytes.Messages;
import dev.highwater.codecs.internal.bytes.Slice;
import dev.highwater.codecs.internal.scan.ColumnNames;
import dev.highwater.codecs.internal.scan.CsvHeader;
import dev.highwater.codecs.internal.scan.CsvScanner;
import dev.highwater.codecs.internal.scan.HeaderLooks;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads CSV records, and refuses those that do not line up with the header. */
final class CsvReader extends RecordReader {
    private static final String NO_HEADER = "pass RecordReader.Builder.noHeader to number the columns from 1,"
            + " or RecordReader.Builder.columns to name them.";
    private static final List<String> COMMENT_PREFIXES = List.of("#", "//");

    private final CsvScanner scanner;
    private final CsvHeader header;
    private final List<String> names;
    private final Slice probe = new Slice();

    /** The number of columns up to the last that has a name. A delimiter at the end of a line adds none. */
    private final int namedColumns;

    /** An empty input has every column, and each needs a number of its own. */
    private int fieldsOfNothing;

    CsvReader(CsvScanner scanner, CsvHeader header) {
        super(scanner, header.firstRecordLine());
        this.scanner = scanner;
        this.header = header;
        this.names = header.names();
        int count = names.size();
        while (count > 0 && names.get(count - 1).isEmpty()) {
            count--;
        }
        this.namedColumns = count;
    }

    @Override
    public byte[] preamble() {
        return header.preamble();
    }

    @Override
    public List<String> header() {
        return header.isInInput() ? names : List.of();
    }

    @Override
    public char delimiter() {
        return names.isEmpty() ? '\0' : scanner.delimiter();
    }

    @Override
    protected int find(String name) {
        if (names.isEmpty()) {
            return fieldsOfNothing++;
        }
        String source = Messages.escape(source());
        boolean isUnknown = ColumnNames.matches(name, names).isEmpty();
        String json = isUnknown ? header.remedyForJson() : null;
        if (json != null) {
            throw new SchemaException(source + ": there is no column " + Messages.quote(name) + ", and " + json);
        }
        String remedy = isUnknown && header.isInInput() ? remedyForHeader(name) : null;
        if (remedy != null) {
            throw new SchemaException(source + ": there is no column " + Messages.quote(name) + ". The columns are "
                    + Messages.list(names) + ". If that line is " + remedy);
        }
        if (!isUnknown && header.isInInput() && HeaderLooks.matchesByChance(names, name)) {
            doubt(
                    "header",
                    header.firstRecordLine() - 1,
                    "this line was taken for the header, but looks like data. If it is, " + NO_HEADER);
        }
        return names.indexOf(ColumnNames.choose(source(), name, names));
    }

    /** What else the line taken for the header may be, and the way out; or null if it looks like a header. */
    private @Nullable String remedyForHeader(String unknown) {
        for (String prefix : COMMENT_PREFIXES) {
            if (names.size() == 1 && names.get(0).startsWith(prefix)) {
                return asComment(prefix);
            }
        }
        return HeaderLooks.seemsAbsent(names, unknown) ? "data, " + NO_HEADER : null;
    }

    private static String asComment(String prefix) {
        return "a comment, pass RecordReader.Builder.comment " + Messages.quote(prefix) + ".";
    }

    @Override
    @Nullable
    Integer findIfShown(String name, boolean mayWait) {
        return names.isEmpty() || !ColumnNames.matches(name, names).isEmpty() ? find(name) : null;
    }

    /** Files that were joined repeat their header, and any title above it. */
    @Override
    boolean holdsNoRow() {
        int start = scanner.contentStart();
        int length = scanner.contentLength();
        return scanner.isBlank()
                || (scanner.cells() < namedColumns
                        ? header.isTitleAt(buffer(), start, length)
                        : namedColumns > 1 && header.isRepeatedAt(buffer(), start, length));
    }

    @Override
    void prepare() {
        String fault = scanner.fault();
        if (fault != null) {
            throw unreadable(fault);
        }
        if (scanner.cells() != names.size()) {
            checkUnevenRecord();
        }
    }

    @Override
    protected void read(int field, Cell cell) {
        if (field < scanner.cells()) {
            scanner.read(field, cell.slice);
        } else {
            cell.setNull();
        }
    }

    private void checkUnevenRecord() {
        int cells = scanner.cells();
        boolean fits = cells >= namedColumns;
        for (int i = names.size(); fits && i < cells; i++) {
            scanner.read(i, probe);
            fits = probe.isNull();
        }
        if (!fits) {
            throw unreadable("the record has " + cells + (cells == 1 ? " cell" : " cells") + " where "
                    + (header.isInInput() ? "the header has " : "the columns are ") + names.size() + "."
                    + remedy(cells));
        }
    }

    private String remedy(int cells) {
        if (buffer()[scanner.contentStart()] == '#') {
            return " If it is " + asComment("#");
        }
        String delimiter = Messages.quote(String.valueOf(scanner.delimiter()));
        return cells > names.size() ? " Put a value that holds " + delimiter + " in quotes." : "";
    }
}
