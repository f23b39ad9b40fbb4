package dev.highwater.bench.chronicle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.agrona.IoUtil;

/** A temporary directory for a contender's files, deleted when it is closed. */
record ScratchDirectory(Path path) implements AutoCloseable {
    static ScratchDirectory create() throws IOException {
        return new ScratchDirectory(Files.createTempDirectory("highwater-bench"));
    }

    @Override
    public void close() {
        IoUtil.delete(path.toFile(), false);
    }
}
