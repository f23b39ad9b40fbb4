package dev.highwater.tools.io;

import dev.highwater.internal.format.Disk;
import dev.highwater.internal.format.Replacement;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Everything that a run writes. Files are replaced by {@link #commit()}, and are otherwise left as they were. */
public final class Outputs implements AutoCloseable {
    /** The kinds that are read but not written. */
    private static final Pattern OTHER_COMPRESSION = Pattern.compile("(?i)\\.(zip|bz2|xz|zstd?)$");

    private final Console console;
    private final Map<Path, String> taken = new LinkedHashMap<>();
    private final Map<Path, String> shared = new LinkedHashMap<>();
    private final List<Output> inPlace = new ArrayList<>();
    private final List<Output> besideMessages = new ArrayList<>();
    private final List<Output> opened = new ArrayList<>();
    private final List<Pending> pending = new ArrayList<>();
    private final List<String> toReplace = new ArrayList<>();
    private @Nullable Output standard;
    private boolean durable;
    private boolean hasCheckpoint;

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

    /** Whether output to this name goes to a draft, and so is not there until {@link #commit()}. */
    public static boolean isReplaced(Path name) {
        return !name.toString().equals("-") && !isStream(name) && Descriptors.numberOf(name) == Descriptors.NONE;
    }

    /** Whether output to this name is written as gzip. */
    public static boolean isCompressed(Path name) {
        return name.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    /** Opens the destination that a flag names: a file, a device or pipe, or {@code -} for standard output. */
    public Output open(String flag, Path name) {
        if (name.toString().equals("-") || name.equals(Path.of("/dev/stdout"))) {
            return standardOutput(flag);
        }
        try {
            Output output = isReplaced(name) ? openDraft(flag, name) : openStream(flag, name);
            opened.add(output);
            if (isCompressed(name)) {
                output.compress(!isReplaced(name));
            } else if (OTHER_COMPRESSION.matcher(name.toString()).find()) {
                console.tell("highwater: " + flag + " " + name + " will not be compressed. End the name in .gz, or pipe"
                        + " the output into a compressor.");
            }
            return output;
        } catch (IOException e) {
            throw Failure.io(name, "write", e);
        }
    }

    private Output openDraft(String flag, Path name) throws IOException {
        reserveToReplace(flag, name);
        return output(name.toString(), new FileOutputStream(draft(name).toFile()));
    }

    private Output openStream(String flag, Path name) throws IOException {
        int number = Descriptors.numberOf(name);
        if (number == Descriptors.NONE) {
            return output(name.toString(), Files.newOutputStream(name, StandardOpenOption.APPEND));
        }
        Output output = output(name.toString(), Descriptors.open(number, name));
        if (Files.isRegularFile(name)) {
            share(flag + " " + name, name, "named by " + flag, output);
        }
        if (number == Descriptors.STANDARD_ERROR) {
            besideMessages.add(output);
        }
        return output;
    }

    private Output output(String name, OutputStream stream) {
        return new Output(name, stream, console.clock(), this::closedEarly);
    }

    /** As {@link #reserve}, for a file without whose new version the run has failed. */
    public Path reserveToReplace(String flag, Path name) {
        if (!isReplaced(name)) {
            throw notRegular(flag, name);
        }
        toReplace.add(name.toString());
        return reserve(flag, name);
    }

    /** Keeps every other output off a regular file, and returns where it is or will be. */
    public Path reserve(String flag, Path name) {
        if (name.toString().equals("-") || isStream(name)) {
            throw notRegular(flag, name);
        }
        try {
            Path file = Disk.resolve(name);
            take(flag + " " + name, file, "named by " + flag);
            return file;
        } catch (IOException e) {
            throw Failure.io(name, "open", e);
        }
    }

    private static Failure notRegular(String flag, Path name) {
        return Failure.usage(flag + " " + name + " is not a regular file. Name one that is.");
    }

    /** Returns the path at which to replace a reserved file now, once all that it vouches for is safely written. */
    public Path checkpoint(Path name) throws IOException {
        flush();
        inPlace.forEach(Output::sync);
        hasCheckpoint = true;
        return writable(name);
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
        standard = output("standard output", console.out());
        Path file = console.outFile();
        if (file != null) {
            share("standard output", file, "standard output", standard);
        }
        return standard;
    }

    private RuntimeException closedEarly() {
        if (toReplace.isEmpty()) {
            return new Output.Closed();
        }
        String left = toReplace.size() == 1 ? " was left as it was" : " were left as they were";
        return Failure.of("an output was closed before the last row, so " + String.join(" and ", toReplace) + left
                + (hasCheckpoint ? " at the last checkpoint." : ".")
                + " Read that output to its end, or send it to a file.");
    }

    private static boolean isStream(Path name) {
        return name.startsWith("/dev/fd")
                || name.startsWith("/proc")
                || name.equals(Path.of("/dev/stderr"))
                || (Files.exists(name) && !Files.isRegularFile(name));
    }

    private static Path writable(Path name) throws IOException {
        Path target = Disk.resolve(name);
        if (Files.exists(target) && !Files.isWritable(target)) {
            throw new AccessDeniedException(name.toString());
        }
        return target;
    }

    private Path draft(Path name) throws IOException {
        String suffix = Long.toHexString(ThreadLocalRandom.current().nextLong());
        Replacement replacement = Replacement.begin(writable(name), ".highwater-" + suffix);
        pending.add(new Pending(name, replacement));
        taken.put(replacement.temporary(), "the draft of " + name);
        replacement.temporary().toFile().deleteOnExit();
        return replacement.temporary();
    }

    private void take(String name, Path file, String role) {
        refuseAmong(taken, name, file);
        refuseAmong(shared, name, file);
        taken.put(file, role);
    }

    /** Descriptors may lead to one file, as after {@code 2>&1}, but not to one that is read or replaced. */
    private void share(String name, Path file, String role, Output output) {
        refuseAmong(taken, name, file);
        shared.put(file, role);
        inPlace.add(output);
    }

    private static void refuseAmong(Map<Path, String> files, String name, Path file) {
        files.forEach((other, otherRole) -> {
            if (isSameFile(file, other)) {
                throw Failure.usage(name + " is also " + otherRole + ". Write to another file.");
            }
        });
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
        if (besideMessages.stream().anyMatch(Output::isMidLine)) {
            console.err().println(); // Or the summary would run into the last row.
        }
        opened.forEach(Output::close);
        if (durable) {
            inPlace.forEach(Output::sync); // Their descriptors stay open.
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
