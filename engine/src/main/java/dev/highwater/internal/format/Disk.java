package dev.highwater.internal.format;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Finds where a file lies, and waits for files and their names to reach the disk. */
public final class Disk {
    /** As many as Linux follows. */
    private static final int MAX_LINKS = 40;

    private Disk() {}

    /** Where the file is or will be, with every symbolic link followed, even one that leads to nothing yet. */
    public static Path resolve(Path name) throws IOException {
        Path path = name.toAbsolutePath();
        for (int links = 0; Files.isSymbolicLink(path); links++) {
            if (links == MAX_LINKS) {
                throw new FileSystemException(name.toString(), null, "too many levels of symbolic links");
            }
            path = path.resolveSibling(Files.readSymbolicLink(path));
        }
        Path directory = path.getParent();
        return directory == null ? path : directory.toRealPath().resolve(path.getFileName());
    }

    /** Waits for the file's contents. That promises nothing for pages written through a mapping. */
    public static void sync(Path file) throws IOException {
        try (var channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.force(true);
        }
    }

    /** Waits for the file's name, by syncing its directory. Only POSIX systems can open one to do so. */
    public static void syncName(Path file) throws IOException {
        if (isPosix(file)) {
            try (var directory = FileChannel.open(file.toAbsolutePath().getParent())) {
                directory.force(true);
            }
        }
    }

    /** Creates a directory and its missing parents, and waits for each new name whose parent may be read. */
    public static void createDirectories(Path directory) throws IOException {
        Path path = directory.toAbsolutePath();
        Path parent = path.getParent();
        if (parent != null && !Files.isDirectory(path)) {
            createDirectories(parent);
            Files.createDirectories(path);
            if (Files.isReadable(parent)) {
                syncName(path);
            }
        }
    }

    static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
