package dev.highwater.tools.io;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;

/** A file's next version, written beside it and renamed over it once it is whole. */
record Draft(Path name, Path target, Path path) {
    private static final int MAX_LINKS = 40;

    static Draft of(Path name) throws IOException {
        Path target = resolve(name);
        if (Files.exists(target) && !Files.isWritable(target)) {
            throw new AccessDeniedException(name.toString());
        }
        String suffix = Long.toHexString(ThreadLocalRandom.current().nextLong());
        Draft draft = new Draft(name, target, Files.createFile(target.resolveSibling(".highwater-" + suffix)));
        draft.copyPermissions();
        return draft;
    }

    /** Where the file is or will be, with every link followed, so that a link is written through and not replaced. */
    static Path resolve(Path name) throws IOException {
        Path path = name.toAbsolutePath();
        for (int links = 0; links < MAX_LINKS && Files.isSymbolicLink(path); links++) {
            path = path.resolveSibling(Files.readSymbolicLink(path));
        }
        Path folder = path.getParent();
        return folder == null ? path : folder.toRealPath().resolve(path.getFileName());
    }

    private void copyPermissions() throws IOException {
        PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
        if (old != null && Files.exists(target)) {
            Files.setPosixFilePermissions(path, old.readAttributes().permissions());
        }
    }

    void sync() throws IOException {
        try (FileChannel file = FileChannel.open(path, StandardOpenOption.WRITE)) {
            file.force(true);
        }
    }

    void replaceTarget() throws IOException {
        copyPermissions();
        Files.move(path, target, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Makes the rename durable, on the systems that let a folder be opened. */
    void syncFolder() throws IOException {
        if (target.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            try (FileChannel folder = FileChannel.open(target.resolveSibling("."))) {
                folder.force(true);
            }
        }
    }
}
