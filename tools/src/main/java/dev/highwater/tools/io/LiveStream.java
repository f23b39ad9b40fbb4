package dev.highwater.tools.io;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.highwater.codecs.internal.io.BlockStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Reads a pipe. After a signal it gives what had arrived, and then throws {@link BrokenOffException}. */
final class LiveStream extends BlockStream {
    // A blocked read cannot be interrupted, so the caller reads only what has already arrived and leaves
    // each wait, for a single byte, to a daemon thread that can be abandoned.

    /** How often a waiting reader looks for a signal and follows the clock. */
    private static final long TURN = MILLISECONDS.toNanos(5);

    private static final long GRACE = MILLISECONDS.toNanos(250);

    private final Callable<InputStream> connect;
    private final CompletableFuture<Boolean> stop;
    private final Runnable meanwhile;
    private final ExecutorService waiter = Executors.newSingleThreadExecutor(task -> {
        Thread thread = new Thread(task, "highwater-input");
        thread.setDaemon(true);
        return thread;
    });

    private @Nullable InputStream stream;
    private boolean midLine;
    private boolean stopping;
    private boolean abandoned;
    private long deadline;
    private long owed;

    LiveStream(Callable<InputStream> connect, CompletableFuture<Boolean> stop, Runnable meanwhile) {
        this.meanwhile = meanwhile;
        this.connect = connect;
        this.stop = stop;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        if (length == 0) {
            return 0;
        }
        if (stream == null && !abandoned) {
            stream = await(connect); // Opening a named pipe waits for its writer.
        }
        int count = stream == null || abandoned ? -1 : readSome(stream, bytes, offset, length);
        if (count > 0) {
            owed -= count;
            midLine = bytes[offset + count - 1] != '\n' && bytes[offset + count - 1] != '\r';
        } else if (stop.isDone()) {
            throw new BrokenOffException(false);
        }
        return count;
    }

    /**
     * After a signal: whatever comes in the grace period, all that was in the pipe, and on to a line end, where a
     * record of plain text is likely to end. Only the reader knows whether one did.
     */
    private int allowance() throws IOException {
        if (!stopping) {
            stopping = true;
            owed = available();
            deadline = System.nanoTime() + GRACE;
        }
        if (owed > 0 || System.nanoTime() - deadline < 0) {
            return Integer.MAX_VALUE;
        }
        return midLine ? 1 : 0;
    }

    private int readSome(InputStream from, byte[] bytes, int offset, int room) throws IOException {
        int length = stop.isDone() ? Math.min(room, allowance()) : room;
        if (length == 0) {
            abandoned = true;
            return -1;
        }
        if (from.available() > 0) {
            return from.read(bytes, offset, length);
        }
        Integer first = await(from::read);
        if (first == null || first < 0) {
            return -1;
        }
        bytes[offset] = first.byteValue();
        int more = Math.min(length - 1, from.available());
        return 1 + (more > 0 ? from.read(bytes, offset + 1, more) : 0);
    }

    /** Returns null if a signal came and the call then failed to return in time. */
    private <T> @Nullable T await(Callable<T> blocking) throws IOException {
        Future<T> pending = waiter.submit(blocking);
        T result = null;
        while (result == null && !stop.isDone()) {
            meanwhile.run();
            result = poll(pending, TURN);
        }
        if (result == null) {
            result = poll(pending, GRACE);
        }
        abandoned = result == null;
        return result;
    }

    private static <T> @Nullable T poll(Future<T> pending, long nanos) throws IOException {
        try {
            return pending.get(nanos, NANOSECONDS);
        } catch (TimeoutException e) {
            return null;
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    @Override
    public int available() throws IOException {
        return stream == null ? 0 : stream.available();
    }

    @Override
    public void close() throws IOException {
        waiter.shutdown();
        if (stream != null) {
            stream.close();
        }
    }
}
