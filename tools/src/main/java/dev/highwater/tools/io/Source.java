package dev.highwater.tools.io;

import dev.highwater.codecs.internal.io.BlockStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** One input named on the command line: a regular file, or something live such as a pipe. */
public final class Source {
    private final Console console;
    private final @Nullable Path path;
    private final Runnable meanwhile;

    private Source(Console console, @Nullable Path path, Runnable meanwhile) {
        this.console = console;
        this.path = path;
        this.meanwhile = meanwhile;
    }

    /**
     * Checks every name before any is read. No name, or {@code -}, is standard input.
     *
     * @param meanwhile runs on the reading thread before each read, and now and then while one waits
     */
    public static List<Source> all(Console console, List<Path> names, Runnable meanwhile) {
        if (names.isEmpty()) {
            return List.of(new Source(console, null, meanwhile));
        }
        return names.stream()
                .map(name -> new Source(console, name.toString().equals("-") ? null : readable(name), meanwhile))
                .toList();
    }

    private static Path readable(Path name) {
        try {
            name.getFileSystem().provider().checkAccess(name, AccessMode.READ);
        } catch (IOException e) {
            throw Failure.io(name, "read", e);
        }
        if (Files.isDirectory(name)) {
            throw Failure.of(name + " is a folder. Name the files in it.");
        }
        return name;
    }

    /** The length of all the inputs, or zero if any of them is live. */
    public static long totalBytes(List<Source> sources) {
        long total = 0;
        for (Source source : sources) {
            Path file = source.regularFile();
            if (file == null) {
                return 0;
            }
            total += file.toFile().length();
        }
        return total;
    }

    /** The name to use in messages. */
    public String name() {
        return path == null ? "stdin" : path.toString();
    }

    @Nullable
    Path regularFile() {
        if (path == null) {
            return console.inFile();
        }
        return Files.isRegularFile(path) ? path : null;
    }

    /** Whether this can be read only once, and may keep its reader waiting. */
    public boolean isLive() {
        return regularFile() == null;
    }

    /** Whether opening this again starts from the beginning. */
    public boolean canReopen() {
        return path != null && !isLive();
    }

    /**
     * Opens the input, and unpacks any compression but gzip, which is the reader's.
     *
     * @param onBytes is told the length of each read, before unpacking
     * @param beforeWait runs before a decompressor waits for more
     */
    public InputStream open(IntConsumer onBytes, Runnable beforeWait) throws IOException {
        IntConsumer onFileBytes = count -> {
            onBytes.accept(count);
            betweenReads(false);
        };
        return new Unpacked(openPacked(onBytes), regularFile(), onFileBytes, beforeWait);
    }

    private void betweenReads(boolean isLive) {
        if (!isLive && console.stop().isDone()) {
            throw Failure.of("stopped before the end of " + name() + ", so no file was replaced.");
        }
        meanwhile.run();
    }

    private InputStream openPacked(IntConsumer onBytes) throws IOException {
        InputStream stream = isLive() ? new LiveStream(this::connect, console.stop(), meanwhile) : connect();
        return new BlockStream() {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                betweenReads(stream instanceof LiveStream);
                int count = stream.read(bytes, offset, length);
                onBytes.accept(Math.max(count, 0));
                return count;
            }

            @Override
            public int available() throws IOException {
                return stream.available();
            }

            @Override
            public void close() throws IOException {
                if (path != null) {
                    stream.close();
                }
            }
        };
    }

    private InputStream connect() throws IOException {
        return path == null ? console.in() : new FileInputStream(path.toFile());
    }
}
