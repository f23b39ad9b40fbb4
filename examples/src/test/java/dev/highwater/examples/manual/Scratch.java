package dev.highwater.examples.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A copy of the built checkout, where commands may write what they like. */
final class Scratch implements Closeable {
    private static final String JAR = "tools/target/highwater.jar";

    private final Path folder;
    private final Path root;
    private final List<Path> original;
    private final List<Path> links = new ArrayList<>();

    Scratch(Path folder) throws IOException {
        this.folder = folder;
        root = folder.resolve("highwater");
        for (Path file : Repository.files()) {
            Files.copy(file, placeFor(file), StandardCopyOption.COPY_ATTRIBUTES);
            Path target = file.resolveSibling("target");
            if (file.endsWith("pom.xml") && Files.isDirectory(target) && !target.endsWith("tools/target")) {
                links.add(Files.createSymbolicLink(placeFor(target), target));
            }
        }
        // Copied last, so that the launcher finds it newer than the sources and builds nothing.
        Path jar = Repository.ROOT.resolve(JAR);
        Files.copy(jar, placeFor(jar));
        original = Repository.list(root);
    }

    /** Runs a script on this JDK, asserts that it succeeds, and returns its output and errors together. */
    String run(String script) throws IOException, InterruptedException {
        Path log = folder.resolve("output");
        ProcessBuilder builder = new ProcessBuilder("bash", "-e", "-c", script)
                .directory(root.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        String jdk = System.getProperty("java.home");
        builder.environment().put("JAVA_HOME", jdk);
        builder.environment().merge("PATH", jdk + "/bin", (path, bin) -> bin + File.pathSeparator + path);
        Process bash = builder.start();
        try {
            bash.getOutputStream().close();
            assertThat(bash.waitFor(2, TimeUnit.MINUTES))
                    .as("finished:%n%s", script)
                    .isTrue();
        } finally {
            bash.descendants().forEach(ProcessHandle::destroyForcibly);
            bash.destroyForcibly();
        }
        String output = Repository.read(log);
        assertThat(bash.exitValue())
                .as("exit status of:%n%s%n%s", script, output)
                .isZero();
        return output;
    }

    /** Takes away what commands have written, so that no page depends on another. */
    void tidy() throws IOException {
        Path bin = Files.createTempDirectory(folder, "written");
        for (Path entry : Repository.list(root)) {
            if (!original.contains(entry)) {
                Files.move(entry, bin.resolve(entry.getFileName()));
            }
        }
    }

    /** Removes the links to the checkout's build output. The rest is the folder's owner's to delete. */
    @Override
    public void close() throws IOException {
        for (Path link : links) {
            Files.delete(link);
        }
    }

    private Path placeFor(Path file) throws IOException {
        Path copy = root.resolve(Repository.ROOT.relativize(file));
        Files.createDirectories(copy.getParent());
        return copy;
    }
}
