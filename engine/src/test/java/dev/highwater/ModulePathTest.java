package dev.highwater;

import static org.assertj.core.api.Assertions.assertThat;

import com.lmax.disruptor.Sequence;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import org.agrona.DirectBuffer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Runs a modular application, then takes the remedy that it is given. */
class ModulePathTest {
    private static final String MAIN = """
            package app;
            import dev.highwater.*;
            public class Main {
                public static void main(String[] arguments) {
                    try {
                        var n = Column.int64("n");
                        Rule rule = Rule.builder().orderBy(n.ascending()).build();
                        try (Engine engine = Engine.builder(rule).start((row, verdict) -> System.out.println(verdict))) {
                            engine.newPublisher().publish(rule.newRow().set(n, 1));
                        }
                    } catch (IllegalStateException e) {
                        System.out.println(e.getMessage());
                    }
                }
            }
            """;

    @TempDir
    Path directory;

    private String modulePath;

    @BeforeEach
    void compileTheApplication() throws Exception {
        String engine = directory.resolve("dev.highwater.jar").toString();
        String classes = directory.resolve("classes").toString();
        modulePath = String.join(File.pathSeparator, engine, home(DirectBuffer.class), home(Sequence.class));
        tool("jar", "-cf", engine, "-C", home(Rule.class), "dev");
        Path descriptor = Files.writeString(
                directory.resolve("module-info.java"),
                "module app { requires dev.highwater; requires com.lmax.disruptor; }");
        Path main = Files.writeString(directory.resolve("Main.java"), MAIN);
        tool("javac", "-p", modulePath, "-d", classes, descriptor.toString(), main.toString());
        modulePath += File.pathSeparator + classes;
    }

    @Test
    @DisabledIfSystemProperty(named = "agrona2", matches = ".+", disabledReason = "runs in the pass on Agrona 1")
    void agrona1IsToldOfTheMissingModule() throws Exception {
        assertThat(run()).contains("requires jdk.unsupported;", "--add-modules jdk.unsupported");
        assertThat(run("--add-modules", "jdk.unsupported").lines()).contains("PASS");
    }

    @Test
    @EnabledIfSystemProperty(named = "agrona2", matches = ".+", disabledReason = "runs in the pass on Agrona 2")
    void agrona2IsToldOfTheExportToItsModule() throws Exception {
        assertThat(run()).contains("--add-exports java.base/jdk.internal.misc=org.agrona");
        assertThat(run("--add-exports", "java.base/jdk.internal.misc=org.agrona")
                        .lines())
                .contains("PASS");
    }

    private String run(String... flags) throws Exception {
        List<String> arguments = new ArrayList<>(List.of(flags));
        arguments.addAll(List.of("-p", modulePath, "-m", "app/app.Main"));
        return ChildJvm.outputOf(ChildJvm.start(arguments));
    }

    private static void tool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    private static String home(Class<?> type) throws Exception {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI())
                .toString();
    }
}
