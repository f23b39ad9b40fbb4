package dev.highwater.tools.io;

import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** The progress bar. It appears only on a terminal, and only once a run has taken a while. */
public final class Progress implements AutoCloseable {
    static final String ERASE = "\r\u001b[K";

    private static final long INTERVAL = TimeUnit.MILLISECONDS.toNanos(200);
    private static final int WIDTH = 30;

    private final Console console;
    private final long totalBytes;
    private final LongSupplier nanoClock;
    private long drawnAt;
    private boolean visible;

    /** A total of zero means that the length of the input is not known. */
    public Progress(Console console, long totalBytes, LongSupplier nanoClock) {
        this.console = console;
        this.totalBytes = totalBytes;
        this.nanoClock = nanoClock;
        this.drawnAt = nanoClock.getAsLong();
    }

    public void update(long bytes, long rows) {
        if (!console.terminal() || nanoClock.getAsLong() - drawnAt < INTERVAL) {
            return;
        }
        drawnAt = nanoClock.getAsLong();
        visible = true;
        console.err().print(ERASE + bar(bytes) + Text.count(rows, "row"));
    }

    private String bar(long bytes) {
        if (totalBytes == 0) {
            return "";
        }
        int percent = (int) Math.min(100, 100.0 * bytes / totalBytes);
        int filled = percent * WIDTH / 100;
        return "[" + "#".repeat(filled) + "-".repeat(WIDTH - filled) + "] " + percent + "%  ";
    }

    /** Erases the bar. */
    @Override
    public void close() {
        if (visible) {
            visible = false;
            console.err().print(ERASE);
        }
    }
}
