package dev.highwater.examples.manual;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The checkout that the manual describes. Tests run in their module's folder, just below it. */
final class Repository {
    static final Path ROOT = Path.of("").toAbsolutePath().getParent();

    private static final Set<String> NOT_SOURCE = Set.of(".git", ".idea", "target");

    private Repository() {}

    /** Every file but build output and the files of Git and the IDE. */
    static List<Path> files() {
        return filesUnder(ROOT).toList();
    }

    /** The Java files that a module compiles. */
    static List<Path> javaSources() {
        return files().stream()
                .filter(file -> ROOT.relativize(file).toString().matches(".+/src/\\w+/java/.+\\.java"))
                .toList();
    }

    static List<Path> list(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Stream<Path> filesUnder(Path folder) {
        return list(folder).stream()
                .filter(entry -> !NOT_SOURCE.contains(entry.getFileName().toString()))
                .flatMap(entry -> Files.isDirectory(entry) ? filesUnder(entry) : Stream.of(entry));
    }
}
