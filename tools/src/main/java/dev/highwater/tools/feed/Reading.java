package dev.highwater.tools.feed;

import dev.highwater.codecs.Input;
import dev.highwater.codecs.RecordReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** One open input. */
record Reading(Buffers buffers, Input input, RecordReader reader) implements Closeable {
    static Reading open(String name, InputStream stream, InputOptions options, List<String> columns)
            throws IOException {
        try {
            Buffers buffers = new Buffers();
            Input input = Input.open(name, stream, buffers);
            return new Reading(buffers, input, options.reader(input, columns));
        } catch (IOException | RuntimeException e) {
            stream.close();
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
