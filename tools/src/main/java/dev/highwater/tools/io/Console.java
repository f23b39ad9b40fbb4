package dev.highwater.tools.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.highwater.internal.rule.Times;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * What a command sees of its process.
 *
 * @param inFile the regular file behind standard input, if there is one
 * @param outFile the regular file behind standard output, if there is one
 * @param outTerminal whether standard output is a terminal
 * @param errTerminal whether standard error is a terminal on which to show progress
 * @param stop completes on SIGTERM or Ctrl-C
 * @param clock the wall clock
 */
public record Console(
        InputStream in,
        OutputStream out,
        PrintStream err,
        @Nullable Path inFile,
        @Nullable Path outFile,
        boolean outTerminal,
        boolean errTerminal,
        CompletableFuture<Boolean> stop,
        RunClock clock) {

    private static final int FILE_TYPE = 0170000;
    private static final int CHARACTER_DEVICE = 0020000;

    /** A console on the system's clock. */
    public Console(
            InputStream in,
            OutputStream out,
            PrintStream err,
            @Nullable Path inFile,
            @Nullable Path outFile,
            boolean outTerminal,
            boolean errTerminal,
            CompletableFuture<Boolean> stop) {
        this(in, out, err, inFile, outFile, outTerminal, errTerminal, stop, new RunClock(Times.wallClock(NANOSECONDS)));
    }

    /** The streams of this process. Unlike {@code System.out}, its output reports write errors. */
    public static Console system() {
        return new Console(
                new FileInputStream(FileDescriptor.in),
                new FileOutputStream(FileDescriptor.out),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                ifRegular(Path.of("/dev/stdin")),
                ifRegular(Path.of("/dev/stdout")),
                isTerminal(Path.of("/dev/stdout")),
                isTerminal(Path.of("/dev/stderr")),
                new CompletableFuture<>());
    }

    public Console withoutProgress() {
        return new Console(in, out, err, inFile, outFile, outTerminal, false, stop, clock);
    }

    /** Writes one line to standard error. */
    public void tell(String message) {
        err.println((errTerminal ? Progress.ERASE : "") + Text.printable(Wording.withFlags(message)));
    }

    private static @Nullable Path ifRegular(Path path) {
        return Files.isRegularFile(path) ? path : null;
    }

    // System.console() answers for standard input and output, which here are usually redirected.
    private static boolean isTerminal(Path path) {
        try {
            return ((int) Files.getAttribute(path, "unix:mode") & FILE_TYPE) == CHARACTER_DEVICE
                    && !Files.isSameFile(path, Path.of("/dev/null"))
                    && !"dumb".equals(System.getenv("TERM"));
        } catch (IOException | UnsupportedOperationException e) {
            return false;
        }
    }
}
