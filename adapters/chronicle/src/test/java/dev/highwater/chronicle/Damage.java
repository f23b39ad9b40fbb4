package dev.highwater.chronicle;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/** Edits a store's files as a crash or a bad disk would. */
final class Damage {
    private Damage() {}

    static void flip(Path file, long offset) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        bytes[Math.toIntExact(offset)] ^= 1;
        Files.write(file, bytes);
    }

    /** The offset of a big-endian word. */
    static int find(Path file, long word) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file));
        for (int at = 0; at <= bytes.limit() - Long.BYTES; at++) {
            if (bytes.getLong(at) == word) {
                return at;
            }
        }
        throw new AssertionError(file + " does not hold " + word);
    }
}
