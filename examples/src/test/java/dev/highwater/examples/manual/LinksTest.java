package dev.highwater.examples.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LinksTest {
    @Test
    void manualStartsAtTheReadme() {
        assertThat(Page.all().map(Page::toString).toList()).startsWith("README.md");
    }

    @ParameterizedTest
    @MethodSource("dev.highwater.examples.manual.Page#all")
    void relativeLinksAndAnchorsResolve(Page page) {
        assertThat(page.destinations().stream().map(URI::create))
                .filteredOn(link -> !link.isAbsolute() && !resolves(page, link))
                .as("broken links in %s", page)
                .isEmpty();
    }

    private static boolean resolves(Page page, URI link) {
        Path target = link.getPath().isEmpty() ? page.file() : page.file().resolveSibling(link.getPath());
        return target.normalize().startsWith(Repository.ROOT)
                && Files.exists(target)
                && (link.getFragment() == null || new Page(target).anchors().contains(link.getFragment()));
    }
}
