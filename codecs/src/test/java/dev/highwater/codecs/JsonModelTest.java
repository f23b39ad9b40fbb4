package dev.highwater.codecs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Generated and damaged lines read as Jackson reads them. */
class JsonModelTest {
    private static final int LINES = Integer.getInteger("lines", 5000);

    private static final List<String> NAMES = words("k n a a t a.t t.k a.t.k 0 1 01  é😀 \\u00e9\\ud83d\\uDE00 \\u006b"
            + " k\\u0000 K eight_ch eight_cx eight_ch9 longer_than_8 longer_than_9 a\\u002et");
    private static final List<String> TEXTS = words("a text 12345678 é € 😀 \uD7FF \uDBFF\uDFFF \u007F \\\" \\\\ \\/"
            + " \\b\\f\\n\\r\\t \\u0041 \\u20AC \\ud83d \\ude00 \\ud83d\\ude00 \\u0000 { ] , :");
    private static final List<String> UNQUOTED = words("0 -0 7 -12 12345678 9007199254740993123 0.5 -1.250000000 1e9"
            + " 2E-7 0.1e+10 true false null NaN Infinity -Infinity +Infinity -INF +INF");

    /** One char for each byte. */
    private static final List<String> DAMAGE = words("\" \\ { } [ ] , : . - + e 0 1 u \t \f \0 \u001F null INF \\ud800"
            + " \\udc00 \\u12 \u0080 \u00C0\u0080 \u00C3 \u00E0\u0081\u00AB \u00ED\u00A0\u0080 \u00EF\u00BB\u00BF"
            + " \u00F4\u0090\u0080\u0080 \u00FF");

    private final Random random = Inputs.seeded();

    private static List<String> words(String text) {
        return List.of(text.split(" ", -1));
    }

    @Test
    void validLines() throws IOException {
        assertThat(JsonModel.check(lines(this::line))).isEqualTo(1 + LINES);
    }

    @Test
    void damagedLines() throws IOException {
        assertThat(JsonModel.check(lines(() -> damage(line())))).isBetween(LINES / 50, LINES / 2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"k":       | 1              | }    | 1000
            {"x":-0.    | 1              | }    | 999
            {"k":1.     | 1              | e-12} | 997
            {"k":0e     | 1              | }    | 999
            {"          | a              | ":1} | 4096
            {"x":{"     | é              | ":1}} | 2048
            {"          | \\n            | ":1} | 4096
            {"          | \\ud83d\\ude00 | ":1} | 1024
            """)
    void lengthMayReachItsLimitButNotPassIt(String before, String unit, String after, int most) throws IOException {
        assertThat(JsonModel.check((before + unit.repeat(most) + after).getBytes(UTF_8)))
                .isOne();
        assertThat(JsonModel.check((before + unit.repeat(most + 1) + after).getBytes(UTF_8)))
                .isZero();
    }

    @ParameterizedTest
    @CsvSource({"[, ]", "{\"a\":, }"})
    void depthMayReachItsLimitButNotPassIt(String open, String close) throws IOException {
        assertThat(JsonModel.check((open.repeat(128) + 1 + close.repeat(128)).getBytes(UTF_8)))
                .isOne();
        assertThat(JsonModel.check((open.repeat(129) + 1 + close.repeat(129)).getBytes(UTF_8)))
                .isZero();
    }

    private byte[] lines(Supplier<String> line) {
        StringJoiner lines = new StringJoiner(any(List.of("\n", "\r\n", "\r"))).add("{}  ");
        for (int i = 0; i < LINES; i++) {
            lines.add(line.get());
        }
        return lines.toString().getBytes(ISO_8859_1);
    }

    private String line() {
        int kind = random.nextInt(20);
        return new String(
                pad(kind == 0 ? "null" : kind < 4 ? array(0) : object(0)).getBytes(UTF_8), ISO_8859_1);
    }

    private String value(int depth) {
        return pad(
                switch (random.nextInt(depth < 3 ? 6 : 4)) {
                    case 0, 1 -> any(UNQUOTED);
                    case 2, 3 -> some("\"", "", "\"", () -> any(TEXTS));
                    case 4 -> array(depth + 1);
                    default -> object(depth + 1);
                });
    }

    private String object(int depth) {
        return some("{", ",", pad("") + "}", () -> pad('"' + any(NAMES) + '"') + ":" + value(depth));
    }

    private String array(int depth) {
        return some("[", ",", pad("") + "]", () -> value(depth));
    }

    private String some(String open, String between, String close, Supplier<String> part) {
        StringJoiner parts = new StringJoiner(between, open, close);
        for (int count = random.nextInt(5); count > 0; count--) {
            parts.add(part.get());
        }
        return parts.toString();
    }

    private String pad(String text) {
        return random.nextInt(8) == 0 ? any(List.of("", " ", "\t ")) + text + any(List.of("", " ", " \t")) : text;
    }

    private String damage(String line) {
        int from = random.nextInt(line.length() + 1);
        int to = random.nextInt(10) == 0 ? line.length() : Math.min(line.length(), from + random.nextInt(3));
        String inserted = random.nextBoolean() ? any(DAMAGE) : Character.toString(random.nextInt(256));
        return line.substring(0, from) + (random.nextInt(4) == 0 ? "" : inserted) + line.substring(to);
    }

    private String any(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
