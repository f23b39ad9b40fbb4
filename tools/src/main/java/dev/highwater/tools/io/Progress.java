package dev.highwater.tools.io;

import java.util.Timer;
import java.util.TimerTask;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The progress bar. It has a timer of its own, so that it also follows a watermark that moves on a quiet pipe. */
public final class Progress implements AutoCloseable {
    static final String ERASE = "\r\u001b[K";

    private static final long INTERVAL_MILLIS = 200;
    private static final int BAR_WIDTH = 12;
    private static final int LINE_WIDTH = 79;

    private final Console console;
    private final long totalBytes;
    private @Nullable Timer timer;
    private long bytes;
    private boolean closed;

    /** A total of zero means that the length of the input is not known. */
    public Progress(Console console, long totalBytes) {
        this.console = console;
        this.totalBytes = totalBytes;
    }

    /** On a terminal, starts to draw the bar and, beside it, a status that is asked for on another thread. */
    public synchronized void start(Supplier<String> status) {
        if (console.errTerminal()) {
            timer = new Timer("highwater-progress", true);
            TimerTask redraw = new TimerTask() {
                @Override
                public void run() {
                    draw(status.get());
                }
            };
            timer.schedule(redraw, INTERVAL_MILLIS, INTERVAL_MILLIS);
        }
    }

    public synchronized void add(int bytesRead) {
        bytes += bytesRead;
    }

    private synchronized void draw(String status) {
        if (!closed) {
            String line = bar() + status; // A line that wraps could not be erased.
            console.err().print(ERASE + line.substring(0, Math.min(line.length(), LINE_WIDTH)));
        }
    }

    private String bar() {
        if (totalBytes == 0) {
            return "";
        }
        int percent = (int) Math.min(100, 100.0 * bytes / totalBytes);
        int filled = percent * BAR_WIDTH / 100;
        return "[" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "] " + percent + "%  ";
    }

    /** Erases the bar. */
    @Override
    public synchronized void close() {
        closed = true;
        if (timer != null) {
            timer.cancel();
            console.err().print(ERASE);
        }
    }
}
