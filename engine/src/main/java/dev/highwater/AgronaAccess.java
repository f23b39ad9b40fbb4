package dev.highwater;

import org.agrona.concurrent.UnsafeBuffer;

/** Turns the linkage error that Agrona 2 throws without its JVM flag into a message that names the flag. */
final class AgronaAccess {
    private AgronaAccess() {}

    static void check() {
        try {
            new UnsafeBuffer(new byte[Long.BYTES]).putLong(0, 0);
        } catch (LinkageError e) {
            throw new IllegalStateException(
                    "Agrona cannot start. Agrona 2 needs the JVM flag --add-exports"
                            + " java.base/jdk.internal.misc=ALL-UNNAMED; Agrona 1.23.1 needs none.",
                    e);
        }
    }
}
