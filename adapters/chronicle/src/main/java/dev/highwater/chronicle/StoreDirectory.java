package dev.highwater.chronicle;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.highwater.internal.format.Disk;
import dev.highwater.internal.format.Replacement;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A store's files, and the exclusive right to them. */
final class StoreDirectory implements Closeable {
    static final String LOCK = "highwater.lock";
    static final String LOG = "highwater.redo";
    static final String NEXT_LOG = "highwater.redo.new";

    private static final Pattern MAP = Pattern.compile("highwater-\\d+\\.map");

    private final Path path;
    private final FileChannel lock;

    private StoreDirectory(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    /** Takes a store, or makes room for one where there is nothing else. */
    static StoreDirectory acquire(Path given) throws IOException {
        if (!Files.isDirectory(given)) {
            if (Files.exists(given)) {
                throw new Refusal("it is a file, and a store is a directory. Choose another path.");
            }
            Disk.createDirectories(given);
        }
        Path path = given.toRealPath();
        requireStoreOrEmpty(names(path));
        // POSIX drops a process's lock when it closes any channel to the file, so a rival in this JVM must be turned
        // away before it opens one. System properties are the one registry that all class loaders share.
        if (System.getProperties().putIfAbsent(claim(path), "held") != null) {
            throw inUse("this process");
        }
        try {
            return new StoreDirectory(path, lock(path.resolve(LOCK)));
        } catch (IOException | RuntimeException e) {
            System.clearProperty(claim(path));
            throw e;
        }
    }

    /** A file takes the permissions of the one before it, which may have come from a read-only backup. */
    static void keepWritable(Path file) {
        file.toFile().setWritable(true);
    }

    Path log() {
        return path.resolve(LOG);
    }

    Path nextLog() {
        return path.resolve(NEXT_LOG);
    }

    Path map(long generation) {
        return path.resolve("highwater-" + generation + ".map");
    }

    /**
     * Marks a generation as under way, which tells an interrupted creation from a store that has lost its log. The mark
     * holds the room of the next log, so that a map cannot take it.
     */
    void startGeneration() throws IOException {
        Files.write(nextLog(), new byte[Files.exists(log()) ? (int) Files.size(log()) : 0]);
        Disk.syncName(nextLog());
    }

    /** Switches to the next log and the map that it names, in one step. Both must be on disk. */
    void commitGeneration(long generation) throws IOException {
        Disk.syncName(map(generation));
        var replacement = new Replacement(log(), nextLog());
        replacement.commit();
        replacement.syncName();
        keepWritable(log());
        for (String name : names(path)) {
            if (isMap(name) && !path.resolve(name).equals(map(generation))) {
                Files.delete(path.resolve(name));
            }
        }
    }

    /** Deletes a generation that was started and not committed, if there is one. */
    void abandonGeneration(long generation) throws IOException {
        if (Files.exists(nextLog())) {
            Files.deleteIfExists(map(generation));
            Files.delete(nextLog());
        }
    }

    @Override
    public void close() throws IOException {
        try {
            lock.close();
        } finally {
            System.clearProperty(claim(path));
        }
    }

    private static void requireStoreOrEmpty(List<String> names) throws Refusal {
        if (names.contains(LOG) || names.contains(NEXT_LOG)) {
            return;
        }
        for (String name : names) {
            if (isMap(name)) {
                throw Refusal.damaged(LOG + " is missing");
            }
            if (!name.equals(LOCK) && !name.equals("lost+found")) {
                throw new Refusal("it is not a store, and holds \"" + name + "\". Choose a new or empty directory.");
            }
        }
    }

    private static FileChannel lock(Path file) throws IOException {
        FileChannel channel = FileChannel.open(file, CREATE, WRITE);
        try {
            if (channel.tryLock() == null) {
                throw inUse("another process");
            }
            return channel;
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
    }

    private static Refusal inUse(String holder) {
        return new Refusal("a filter in " + holder + " has it open. Close that one, or give each its own directory.");
    }

    private static String claim(Path path) {
        return "dev.highwater.chronicle.lock:" + path;
    }

    private static boolean isMap(String name) {
        return MAP.matcher(name).matches();
    }

    private static List<String> names(Path directory) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }
}
