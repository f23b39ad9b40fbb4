package dev.highwater.tools.feed;

import dev.highwater.codecs.Input;
import dev.highwater.codecs.InputException;
import dev.highwater.codecs.RecordReader;
import dev.highwater.tools.io.BrokenOffException;
import dev.highwater.tools.io.Tap;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** One open input. */
record Reading(Tap tap, Buffers buffers, Input input, RecordReader reader) implements Closeable {
    static Reading open(String name, Tap tap, Buffers buffers, RecordReader.Builder readers, List<String> columns)
            throws IOException {
        try {
            Input input = Input.open(name, tap, buffers);
            return new Reading(tap, buffers, input, readers.open(input, columns));
        } catch (IOException | RuntimeException e) {
            tap.close();
            throw e;
        }
    }

    /** The preamble and the whole records of an input that was broken off before its first record was taken. */
    byte[] wholeRecords() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = input.inOriginalEncoding(bytes)) {
            out.write(reader.preamble());
            while (reader.next()) {
                out.write(reader.buffer(), reader.offset(), reader.length());
            }
        } catch (BrokenOffException expected) {
            // Every whole record comes before the break.
        }
        return bytes.toByteArray();
    }

    /** Once the reader has met the break: ends the input there, and returns whether anything was unfinished. */
    boolean discardRest() throws IOException {
        tap.shut();
        try {
            return reader.next() || tap.leftBytesUnread();
        } catch (InputException insideACharacterOrGzipMember) {
            return true;
        }
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
