package dev.highwater.tools.profile.measure;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpansTest {
    @Test
    void roundDurationIsItsOwnRungAndOneMoreIsTheNext() {
        for (int rung = 0; rung < Spans.ROUND.length; rung++) {
            assertThat(Spans.rung(Spans.ROUND[rung])).isEqualTo(rung);
            assertThat(Spans.rung(Spans.ROUND[rung] + 1)).isEqualTo(rung + 1);
        }
        assertThat(Spans.rung(0)).isZero();
        assertThat(Spans.roundUp(Long.MAX_VALUE)).isEqualTo(Spans.TOO_LONG);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 | 0 | 0
            4544000000 | 4,544 ms | 4544ms
            4544000001 | 4.545 s | 4544000001ns
            3300000000000 | 55 min | 55m
            613800000000 | 10.23 min | 613800ms
            172800000000000 | 2 d | 2d
            9223372036854775807 | over 292 years | 9223372036854775807ns
            """)
    void durationsAreNeverUnderstated(long nanos, String words, String flag) {
        assertThat(Spans.words(nanos)).isEqualTo(words);
        assertThat(Spans.flag(nanos)).isEqualTo(flag);
    }
}
