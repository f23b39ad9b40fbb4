package dev.highwater.tools.io;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Names such as {@code /dev/stderr} and {@code /dev/fd/3}, which stand for what this process already has open. */
final class Descriptors {
    // On Linux, opening such a name opens its file anew, at a position of its own. What is written there and what is
    // written through the descriptor then overwrite each other.

    static final int NONE = -1;
    static final int STANDARD_ERROR = 2;

    private static final int MAX_LINKS = 40;

    private Descriptors() {}

    /** The descriptor that the name leads to, through any links, or {@link #NONE}. */
    static int numberOf(Path name) {
        try {
            Path path = name.toAbsolutePath();
            for (int links = 0; links < MAX_LINKS; links++) {
                String last = String.valueOf(path.getFileName());
                if (last.matches("[0-9]{1,9}") && Files.isSameFile(path.resolveSibling("."), Path.of("/dev/fd"))) {
                    return Integer.parseInt(last);
                }
                if (!Files.isSymbolicLink(path)) {
                    break;
                }
                path = path.resolveSibling(Files.readSymbolicLink(path));
            }
            return NONE;
        } catch (IOException noSuchFolder) {
            return NONE;
        }
    }

    /** A stream that writes through the descriptor, and whose close leaves that open. */
    static OutputStream open(int number, Path name) throws IOException {
        name.getFileSystem().provider().checkAccess(name);
        try {
            return new FileOutputStream(descriptor(number)) {
                @Override
                public void close() {}
            };
        } catch (ReflectiveOperationException outsideTheJar) {
            return Files.newOutputStream(name, StandardOpenOption.APPEND);
        }
    }

    /** Java names only the standard three. The jar's manifest opens {@code java.io} for the rest. */
    private static FileDescriptor descriptor(int number) throws ReflectiveOperationException {
        if (number == 1 || number == STANDARD_ERROR) {
            return number == 1 ? FileDescriptor.out : FileDescriptor.err;
        }
        Field field = FileDescriptor.class.getDeclaredField("fd");
        if (!field.trySetAccessible()) {
            throw new IllegalAccessException(field.toString());
        }
        FileDescriptor descriptor = new FileDescriptor();
        field.setInt(descriptor, number);
        return descriptor;
    }
}
