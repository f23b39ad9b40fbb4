package dev.highwater.tools.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayersTest {
    @ParameterizedTest
    @CsvSource({"measure, measure", "advise, measure|advise", "draw, measure|advise|draw"})
    void packageUsesOnlyThoseBeforeIt(String name, String allowed) throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/main/java/dev/highwater/tools/profile", name))) {
            assertThat(files)
                    .isNotEmpty()
                    .allSatisfy(file ->
                            assertThat(file).content().doesNotContainPattern("tools\\.profile\\.(?!" + allowed + ")"));
        }
    }
}
