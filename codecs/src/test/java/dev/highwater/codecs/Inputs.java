package dev.highwater.codecs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.codecs.internal.bytes.Slice;
import dev.highwater.codecs.internal.io.BulkInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;

/** Makes inputs for tests and reads them whole. */
final class Inputs {
    private Inputs() {}

    /** Thrown in place of blocking for ever. */
    static final class WouldBlock extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    static Random seeded() {
        long seed = Long.getLong("seed", System.nanoTime());
        System.out.println("-Dseed=" + seed);
        return new Random(seed);
    }

    static RecordReader reader(String text, String... expected) throws IOException {
        return reader(text.getBytes(UTF_8), expected);
    }

    static RecordReader reader(byte[] bytes, String... expected) throws IOException {
        return reader(new ByteArrayInputStream(bytes), expected);
    }

    static RecordReader reader(InputStream in, String... expected) throws IOException {
        return RecordReader.detect(Input.open("in", in), List.of(expected));
    }

    static Slice cell(String text) {
        Slice cell = new Slice();
        cell.set(text);
        return cell;
    }

    /** Each record as its cells joined by bars, or as its message. */
    static List<String> rows(String text, String... columns) throws IOException {
        return rows(reader(text, columns), columns);
    }

    static List<String> rows(RecordReader reader, String... columns) throws IOException {
        for (String column : columns) {
            reader.field(column);
        }
        List<String> rows = new ArrayList<>();
        while (reader.next()) {
            if (!reader.isBlank()) {
                rows.add(row(reader, columns));
            }
        }
        return rows;
    }

    static String row(RecordReader reader, String... columns) throws IOException {
        List<String> cells = new ArrayList<>();
        try {
            for (String column : columns) {
                cells.add(reader.cell(reader.field(column)).text());
            }
        } catch (UnreadableRecordException e) {
            return e.getMessage();
        }
        return String.join("|", cells);
    }

    /** What a filter that passes everything would write. */
    static byte[] copy(InputStream in, String... expected) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Input input = Input.open("in", in);
        try (RecordReader reader = RecordReader.detect(input, List.of(expected));
                OutputStream out = input.inOriginalEncoding(bytes)) {
            out.write(reader.preamble());
            while (reader.next()) {
                out.write(reader.buffer(), reader.offset(), reader.length());
            }
        }
        return bytes.toByteArray();
    }

    static byte[] gzip(byte[] bytes) throws IOException {
        ByteArrayOutputStream compressed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(compressed)) {
            out.write(bytes);
        }
        return compressed.toByteArray();
    }

    /** Delivers so many bytes at a time, as a file does: the rest are ready. */
    static InputStream pieces(byte[] bytes, int step) {
        return new BulkInputStream(new ByteArrayInputStream(bytes)) {
            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                return in.read(target, offset, Math.min(length, step));
            }
        };
    }

    /** Delivers so many bytes at a time, as a slow pipe does: none are ever ready. */
    static InputStream trickle(byte[] bytes, int step) {
        return new FilterInputStream(pieces(bytes, step)) {
            @Override
            public int available() {
                return 0;
            }
        };
    }

    /** A pipe whose writer has paused after these bytes. */
    static InputStream paused(byte[] bytes) {
        return new BulkInputStream(new ByteArrayInputStream(bytes)) {
            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                if (in.available() == 0) {
                    throw new WouldBlock();
                }
                return in.read(target, offset, length);
            }
        };
    }

    static InputStream paused(String text) {
        return paused(text.getBytes(UTF_8));
    }

    /** The start, and then the rest over and over. */
    static InputStream endless(String start, String rest) {
        byte[] repeated = rest.repeat(1 + 65_536 / rest.length()).getBytes(UTF_8);
        return new BulkInputStream(new ByteArrayInputStream(start.getBytes(UTF_8))) {
            private int position;

            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                if (in.available() > 0) {
                    return in.read(target, offset, length);
                }
                int count = Math.min(length, repeated.length - position);
                System.arraycopy(repeated, position, target, offset, count);
                position = (position + count) % repeated.length;
                return count;
            }

            @Override
            public int available() {
                return 1;
            }
        };
    }
}
