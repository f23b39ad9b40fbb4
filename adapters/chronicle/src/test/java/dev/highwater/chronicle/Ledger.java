package dev.highwater.chronicle;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.agrona.concurrent.UnsafeBuffer;

/** One shared word that outlives a kill: which directory a lane is using, and how many rows it has delivered. */
final class Ledger {
    private static final int ROUND_SHIFT = 40;

    private final UnsafeBuffer word;

    Ledger(Path file) throws IOException {
        try (var channel = FileChannel.open(file, CREATE, READ, WRITE)) {
            word = new UnsafeBuffer(channel.map(FileChannel.MapMode.READ_WRITE, 0, Long.BYTES));
        }
    }

    long round() {
        return word.getLongVolatile(0) >>> ROUND_SHIFT;
    }

    long delivered() {
        return word.getLongVolatile(0) & ((1L << ROUND_SHIFT) - 1);
    }

    void set(long round, long delivered) {
        word.putLongVolatile(0, round << ROUND_SHIFT | delivered);
    }
}
