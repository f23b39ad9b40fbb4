package dev.highwater;

import org.agrona.concurrent.UnsafeBuffer;

/** Turns the linkage error that Agrona throws when the JVM denies it an Unsafe into a message that gives the remedy. */
final class AgronaAccess {
    private AgronaAccess() {}

    static void check() {
        try {
            new UnsafeBuffer(new byte[Long.BYTES]).putLong(0, 0);
        } catch (LinkageError e) {
            throw new IllegalStateException("Agrona cannot start. " + remedy(), e);
        }
    }

    private static String remedy() {
        String unsupported = ModuleLayer.boot().findModule("jdk.unsupported").isPresent()
                ? ""
                : "Agrona 1 needs the JDK's module jdk.unsupported, which is not loaded: put \"requires jdk.unsupported;\""
                        + " in your module-info.java, or pass --add-modules jdk.unsupported to java or jlink. ";
        Module agrona = UnsafeBuffer.class.getModule();
        return unsupported + "Agrona 2 needs the JVM flag --add-exports java.base/jdk.internal.misc="
                + (agrona.isNamed() ? "org.agrona" : "ALL-UNNAMED") + ".";
    }
}
