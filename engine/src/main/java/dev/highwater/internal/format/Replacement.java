package dev.highwater.internal.format;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/**
 * A file's next version, written beside it and renamed over it once it is whole. To survive a power cut, call {@link
 * #sync}, {@link #commit} and {@link #syncName}, in that order.
 */
public record Replacement(Path target, Path temporary) implements Closeable {
    /** Creates the temporary file, empty, beside a target that {@link Disk#resolve} gave. */
    public static Replacement begin(Path target, String temporaryName) throws IOException {
        var replacement = new Replacement(target, Files.createFile(target.resolveSibling(temporaryName)));
        try {
            FileAccess.share(target, replacement.temporary);
            return replacement;
        } catch (IOException | RuntimeException e) {
            replacement.close();
            throw e;
        }
    }

    public void sync() throws IOException {
        Disk.sync(temporary);
    }

    /** Takes the target's place in one step, with its owner, group and permissions. */
    public void commit() throws IOException {
        FileAccess.copy(target, temporary);
        Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
    }

    public void syncName() throws IOException {
        Disk.syncName(target);
    }

    /** Deletes the temporary file, unless it was committed. */
    @Override
    public void close() throws IOException {
        Files.deleteIfExists(temporary);
    }
}
