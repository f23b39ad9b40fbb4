package dev.highwater.examples.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.commonmark.node.FencedCodeBlock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds what the pages quote and name to the source. */
class ManualTest {
    private static final String PAGES = "dev.highwater.examples.manual.Page#all";
    private static final Pattern TEST_NAME =
            Pattern.compile("\\b([A-Z]\\w*[a-z0-9](?:Test|IT))\\b(?:[.#](?!java\\b)([a-z]\\w*))?");

    /** Four words or more in camel case, which is how a test method looks without its class. */
    private static final Pattern SENTENCE_NAME = Pattern.compile("[a-z]+([A-Z][a-z0-9]*){3,}");

    private record Source(Path file, String lines) {}

    private static final List<Source> SOURCES = Repository.javaSources().stream()
            .map(file -> new Source(file, unindented(Repository.read(file))))
            .toList();

    @ParameterizedTest
    @MethodSource(PAGES)
    void javaBlocksAreExcerptsOfTheSource(Page page) {
        assertThat(page.blocks("java").stream().map(block -> unindented(block.getLiteral())))
                .filteredOn(block -> !isInSource(block))
                .as("blocks of %s that are in no Java file", page)
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource(PAGES)
    void noBlockEscapesItsCheckByItsLabel(Page page) {
        assertThat(page.blocks().stream().map(FencedCodeBlock::getInfo))
                .as("labels in %s: commands are sh, and output is text", page)
                .doesNotContain("", "bash", "shell", "console");
    }

    @ParameterizedTest
    @MethodSource(PAGES)
    void namedTestsExist(Page page) {
        assertThat(TEST_NAME.matcher(page.text()).results())
                .filteredOn(name -> !testExists(name))
                .extracting(MatchResult::group)
                .as("tests that %s names and that do not exist", page)
                .isEmpty();
        assertThat(page.inlineCode())
                .filteredOn(code -> SENTENCE_NAME.matcher(code).matches() && !isInSource(" " + code + "("))
                .as("methods that %s names and that do not exist", page)
                .isEmpty();
    }

    private static boolean testExists(MatchResult name) {
        String method = name.group(2);
        return SOURCES.stream()
                .filter(source -> source.file().endsWith(name.group(1) + ".java"))
                .anyMatch(source -> method == null || source.lines().contains("void " + method + "("));
    }

    private static boolean isInSource(String text) {
        return SOURCES.stream().anyMatch(source -> source.lines().contains(text));
    }

    /** Starts and ends with a line end, so that only whole lines match. */
    private static String unindented(String code) {
        return code.lines().map(String::strip).collect(Collectors.joining("\n", "\n", "\n"));
    }
}
