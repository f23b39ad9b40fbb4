package dev.highwater.codecs;

import dev.highwater.codecs.internal.bytes.Messages;
import dev.highwater.codecs.internal.bytes.Slice;
import dev.highwater.codecs.internal.scan.ColumnNames;
import dev.highwater.codecs.internal.scan.CsvHeader;
import dev.highwater.codecs.internal.scan.CsvScanner;
import java.util.List;

/** Reads CSV records, and refuses those that do not line up with the header. */
final class CsvReader extends RecordReader {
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
        return names;
    }

    @Override
    public char delimiter() {
        return names.isEmpty() ? '\0' : scanner.delimiter();
    }

    @Override
    protected int find(String name) {
        if (header.isTailOfJson() && ColumnNames.matches(name, names).isEmpty()) {
            throw new SchemaException(Messages.escape(source()) + ": there is no column " + Messages.quote(name)
                    + ", and " + CsvHeader.TORN_JSON);
        }
        return names.isEmpty() ? fieldsOfNothing++ : names.indexOf(ColumnNames.choose(source(), name, names));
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
        if (namedColumns > 1 && header.isRepeatedAt(buffer(), offset(), scanner.contentLength())) {
            throw unreadable("the header is repeated. Pass the files one by one instead of joining them.");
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
            String delimiter = Messages.quote(String.valueOf(scanner.delimiter()));
            throw unreadable("the record has " + cells + (cells == 1 ? " cell" : " cells") + " where the header has "
                    + names.size() + "."
                    + (cells > names.size() ? " Put a value that holds " + delimiter + " in quotes." : ""));
        }
    }
}
