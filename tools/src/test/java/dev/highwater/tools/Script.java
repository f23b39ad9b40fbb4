package dev.highwater.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Queue;

/** A pipe that pauses after each piece, and takes a step of the test's own before it gives the next. */
final class Script extends InputStream {
    private final Queue<Runnable> steps = new ArrayDeque<>();
    private ByteArrayInputStream piece = new ByteArrayInputStream(new byte[0]);

    Script send(String text) {
        return send(text.getBytes(UTF_8));
    }

    Script send(byte[] bytes) {
        return then(() -> piece = new ByteArrayInputStream(bytes));
    }

    Script then(Runnable step) {
        steps.add(step);
        return this;
    }

    @Override
    public int read() {
        while (piece.available() == 0 && !steps.isEmpty()) {
            steps.remove().run();
        }
        return piece.read();
    }

    @Override
    public int read(byte[] bytes, int offset, int length) {
        return piece.read(bytes, offset, length);
    }

    @Override
    public int available() {
        return piece.available();
    }
}
