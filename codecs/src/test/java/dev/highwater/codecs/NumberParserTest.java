package dev.highwater.codecs;

import static dev.highwater.codecs.Inputs.cell;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.codecs.internal.parse.DecimalMarks;
import dev.highwater.codecs.internal.parse.NumberParser;
import java.math.BigInteger;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NumberParserTest {
    private final NumberParser number = new NumberParser(new DecimalMarks(false, false, false));

    @Test
    void agreesWithTheJdkOnRandomNumbers() {
        Random random = Inputs.seeded();
        for (int i = 0; i < 5000; i++) {
            StringBuilder text = new StringBuilder(new BigInteger(1 + random.nextInt(70), random).toString());
            text.append("0".repeat(random.nextInt(3)));
            if (random.nextBoolean()) {
                text.insert(random.nextInt(text.length() + 1), random.nextBoolean() ? '.' : ',');
            }
            text.insert(0, random.nextBoolean() ? "-" : "");
            text.append(random.nextInt(4) == 0 ? "e" + random.nextInt(-30, 30) : "");
            ValuesFuzzer.fuzzerTestOneInput(text.toString().getBytes(UTF_8));
        }
    }

    @Test
    void wholeNumbersReachBothEndsOfLong() {
        for (long end : new long[] {Long.MIN_VALUE, Long.MAX_VALUE}) {
            assertThat(number.parseWhole(cell(end + ".0"))).isNull();
            assertThat(number.unscaled()).isEqualTo(end);
        }
        assertThat(number.parseWhole(cell("9223372036854775808"))).contains("64 bits");
        assertThat(number.parseWhole(cell("1.5"))).contains("whole");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-", ".", "1e", "e1", "1.2.3", "1,234.5", "0x10", "1 000", "1d", "NaN", "１"})
    void refusesWhatIsNotANumber(String text) {
        assertThat(number.parse(cell(text))).isEqualTo(NumberParser.NOT_A_NUMBER);
    }

    @Test
    void longTextIsNotTakenForALongNumber() {
        assertThat(number.parse(cell("word ".repeat(300)))).isEqualTo(NumberParser.NOT_A_NUMBER);
        assertThat(number.parse(cell("12345".repeat(300)))).contains("longer than");
    }

    @Test
    void markBeforeThreeDigitsIsReadOnlyWhereTheColumnSettlesIt() {
        assertThat(number.parse(cell("1,234"))).contains("Schema.Builder.decimalComma");
        assertThat(number.parse(cell("-8,5"))).isNull();
        assertThat(number.parse(cell("1,234"))).isNull();
        assertThat(number.big()).isEqualByComparingTo("1.234");
        assertThat(number.parse(cell("1.234"))).contains("thousands");
        assertThat(new NumberParser(new DecimalMarks(false, true, false)).parse(cell("1,234")))
                .isNull();

        NumberParser afterSemicolons = new NumberParser(new DecimalMarks(true, false, false));
        assertThat(afterSemicolons.parse(cell("2.5"))).isNull();
        assertThat(afterSemicolons.parse(cell("1,234"))).contains("thousands");
    }

    @Test
    void floatingPointHasItsWordsAndDoesNotOverflowSilently() {
        assertThat(number.parseFloating(cell("-Infinity"), false)).isNull();
        assertThat(number.floating()).isEqualTo(Double.NEGATIVE_INFINITY);
        assertThat(number.parseFloating(cell("nan"), false)).isNull();
        assertThat(number.floating()).isNaN();
        assertThat(number.parseFloating(cell("0.1"), true)).isNull();
        assertThat(number.floating()).isEqualTo((double) 0.1f);
        assertThat(number.parseFloating(cell("1e39"), true)).contains("too large");
        assertThat(number.parse(cell("1e99999999999"))).contains("exponent");
        assertThat(number.parse(cell("1".repeat(1001)))).contains("1000 characters");
    }
}
