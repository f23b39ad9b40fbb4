package dev.highwater.internal.format;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.attribute.PosixFilePermission.OWNER_READ;
import static java.nio.file.attribute.PosixFilePermission.OWNER_WRITE;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.Collections;
import java.util.HashSet;

/** Passes a file's POSIX owner, group and permissions to its successor. Does nothing if there is no such file. */
public final class FileAccess {
    private FileAccess() {}

    /** Passes the permissions, and as much of the group and the owner as this process may give. */
    public static void copy(Path from, Path to) throws IOException {
        pass(from, to, true);
    }

    /** Lets in the same others, while the successor stays this process's own to write. */
    static void share(Path from, Path to) throws IOException {
        pass(from, to, false);
    }

    private static void pass(Path from, Path to, boolean handOver) throws IOException {
        if (!Disk.isPosix(from) || !Files.exists(from)) {
            return;
        }
        PosixFileAttributes old = Files.readAttributes(from, PosixFileAttributes.class);
        var permissions = new HashSet<>(old.permissions());
        if (!handOver) {
            Collections.addAll(permissions, OWNER_READ, OWNER_WRITE);
        }
        // Whoever else can write to the directory must not be able to aim these changes at another file.
        var successor = Files.getFileAttributeView(to, PosixFileAttributeView.class, NOFOLLOW_LINKS);
        ifPermitted(() -> successor.setGroup(old.group()));
        successor.setPermissions(permissions);
        if (handOver) {
            ifPermitted(() -> successor.setOwner(old.owner()));
        }
    }

    private static void ifPermitted(AccessChange change) throws IOException {
        try {
            change.make();
        } catch (FileSystemException notPermitted) {
            // Only root may give a file away, and others only to a group of their own. The write matters more.
        }
    }

    private interface AccessChange {
        void make() throws IOException;
    }
}
