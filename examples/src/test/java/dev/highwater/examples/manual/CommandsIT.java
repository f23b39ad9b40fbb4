package dev.highwater.examples.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.commonmark.node.FencedCodeBlock;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each page's commands in order. A text block straight after them is their output, or some of its lines. */
class CommandsIT {
    /** These would start the build from inside itself, so they are left to CI, with their continuation lines. */
    private static final Pattern BUILD_COMMAND = Pattern.compile("(?m)^(mvn|bench/run|\\.ci/)(.*\\\\\\n)*.*\\n");

    @AutoClose
    private static Scratch scratch;

    @BeforeAll
    static void copyTheCheckout(@TempDir Path folder) throws IOException {
        scratch = new Scratch(folder);
    }

    @AfterEach
    void tidy() throws IOException {
        scratch.tidy();
    }

    @ParameterizedTest
    @MethodSource("dev.highwater.examples.manual.Page#all")
    void commandsSucceedAndPrintWhatThePageShows(Page page) throws Exception {
        for (FencedCodeBlock block : page.blocks("sh")) {
            String script = BUILD_COMMAND.matcher(block.getLiteral()).replaceAll("");
            String output = scratch.run(script);
            if (script.equals(block.getLiteral())
                    && block.getNext() instanceof FencedCodeBlock shown
                    && shown.getInfo().equals("text")) {
                assertThat(linesOf(output))
                        .as("%s shows the output of:%n%s", page, script)
                        .containsSubsequence(linesOf(shown.getLiteral().replaceAll("(?m)^\\s*\\.\\.\\.\\n", "")));
            }
        }
    }

    private static List<String> linesOf(String text) {
        return text.lines().map(String::stripTrailing).toList();
    }
}
