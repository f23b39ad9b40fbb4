package dev.highwater.codecs;

import static org.assertj.core.api.Assertions.assertThatNoException;

import java.util.HexFormat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Inputs on which a fuzz target has failed. The targets hold the assertions. */
class FuzzFindingsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "fffe00000c00",
                "0000feffffffffffff312c223b61746e",
                "6b286eac040d352c320d0aac040d352c320d0a",
                "6b2c6e2c612e740d6b2c6e2c612e740d0a2261222262222c312e352c32342dc430303a180200000a"
            })
    void records(String hex) {
        byte[] input = HexFormat.of().parseHex(hex);
        assertThatNoException().isThrownBy(() -> RecordsFuzzer.fuzzerTestOneInput(input));
    }
}
