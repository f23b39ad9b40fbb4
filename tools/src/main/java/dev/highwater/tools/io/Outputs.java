package dev.highwater.tools.io;

import dev.highwater.internal.format.Disk;
import dev.highwater.internal.format.Replacement;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Everything that a run writes. Files are replaced by {@link #commit()}, and are otherwise left as they were. */
public final class Outputs implements AutoCloseable {
    private final Console console;
    private final Map<Path, String> taken = new LinkedHashMap<>();
    private final List<Output> opened = new ArrayList<>();
    private final List<Pending> pending = new ArrayList<>();
    private final List<String> toReplace = new ArrayList<>();
    private @Nullable Output standard;
    private boolean durable;

    /** No output may be one of the given inputs. */
    public Outputs(Console console, List<Source> sources) {
        this.console = console;
        for (Source source : sources) {
            Path file = source.regularFile();
            if (file != null) {
                taken.put(file, "an input");
            }
        }
    }

    /** Opens the destination that a flag names: a file, a device or pipe, or {@code -} for standard output. */
    public Output open(String flag, Path name) {
        if (name.toString().equals("-") || name.equals(Path.of("/dev/stdout"))) {
            return standardOutput(flag);
        }
        if (!isStream(name)) {
            reserveToReplace(flag, name);
        }
        try {
            Output output = new Output(
                    name.toString(),
                    isStream(name)
                            ? Files.newOutputStream(name, StandardOpenOption.APPEND)
                            : new FileOutputStream(draft(name).toFile()),
                    this::closedEarly);
            opened.add(output);
            return output;
        } catch (IOException e) {
            throw Failure.io(name, "write", e);
        }
    }

    /** As {@link #reserve}, for a file without whose new version the run has failed. */
    public Path reserveToReplace(String flag, Path name) {
        toReplace.add(name.toString());
        return reserve(flag, name);
    }

    /** Keeps every other output off a regular file, and returns where it is or will be. */
    public Path reserve(String flag, Path name) {
        if (name.toString().equals("-") || isStream(name)) {
            throw Failure.usage(flag + " " + name + " is not a regular file. Name one that is.");
        }
        try {
            Path file = Disk.resolve(name);
            take(flag + " " + name, file, "named by " + flag);
            return file;
        } catch (IOException e) {
            throw Failure.io(name, "open", e);
        }
    }

    /**
     * Returns the path at which to write a reserved file that vouches for the others. It is replaced only once they
     * are safely on disk.
     */
    public Path draftDurably(Path name) throws IOException {
        durable = true;
        return draft(name);
    }

    private Output standardOutput(String flag) {
        if (standard != null) {
            throw Failure.usage(flag + " names standard output, which is already in use. Give it a file, or pass -o.");
        }
        Path file = console.outFile();
        if (file != null) {
            take("standard output", file, "standard output");
        }
        standard = new Output("standard output", console.out(), this::closedEarly);
        return standard;
    }

    private RuntimeException closedEarly() {
        if (toReplace.isEmpty()) {
            return new Output.Closed();
        }
        return Failure.of("an output was closed before the last row, so " + String.join(" and ", toReplace)
                + (toReplace.size() == 1 ? " was left as it was." : " were left as they were.")
                + " Read that output to its end, or send it to a file.");
    }

    private static boolean isStream(Path name) {
        return name.startsWith("/dev/fd")
                || name.startsWith("/proc")
                || name.equals(Path.of("/dev/stderr"))
                || (Files.exists(name) && !Files.isRegularFile(name));
    }

    private Path draft(Path name) throws IOException {
        Path target = Disk.resolve(name);
        if (Files.exists(target) && !Files.isWritable(target)) {
            throw new AccessDeniedException(name.toString());
        }
        String suffix = Long.toHexString(ThreadLocalRandom.current().nextLong());
        Replacement replacement = Replacement.begin(target, ".highwater-" + suffix);
        pending.add(new Pending(name, replacement));
        replacement.temporary().toFile().deleteOnExit();
        return replacement.temporary();
    }

    private void take(String name, Path file, String role) {
        taken.forEach((other, otherRole) -> {
            if (isSameFile(file, other)) {
                throw Failure.usage(name + " is also " + otherRole + ". Write to another file.");
            }
        });
        taken.put(file, role);
    }

    private static boolean isSameFile(Path one, Path other) {
        try {
            return Files.isSameFile(one, other);
        } catch (IOException absent) {
            return false;
        }
    }

    public void flush() {
        if (standard != null) {
            standard.flush();
        }
        opened.forEach(Output::flush);
    }

    /** Finishes every output and then replaces the files, in the order they were opened. */
    public void commit() {
        flush();
        opened.forEach(Output::close);
        if (durable) {
            forEachPending(Replacement::sync);
        }
        forEachPending(replacement -> {
            replacement.commit();
            if (durable) {
                replacement.syncName();
            }
        });
    }

    /** Deletes whatever was not committed. */
    @Override
    public void close() {
        try {
            opened.forEach(Output::close);
        } finally {
            forEachPending(Replacement::close);
        }
    }

    private void forEachPending(Step step) {
        for (Pending file : pending) {
            try {
                step.apply(file.replacement());
            } catch (IOException e) {
                throw Failure.io(file.name(), "write", e);
            }
        }
    }

    /** A replacement under way, and what the user called its file. */
    private record Pending(Path name, Replacement replacement) {}

    private interface Step {
        void apply(Replacement replacement) throws IOException;
    }
}
