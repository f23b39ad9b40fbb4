package dev.highwater.codecs;

import java.io.IOException;
import java.util.HexFormat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Inputs on which a fuzz target has failed. The targets hold the assertions. */
class FuzzFindingsTest {
    @ParameterizedTest
    @ValueSource(strings = {"6b286eac040d352c320d0aac040d352c320d0a"})
    void records(String hex) throws IOException {
        RecordsFuzzer.fuzzerTestOneInput(HexFormat.of().parseHex(hex));
    }
}
