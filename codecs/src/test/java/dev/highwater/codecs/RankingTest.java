package dev.highwater.codecs;

import static dev.highwater.codecs.Inputs.reader;
import static dev.highwater.codecs.Rules.decode;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.StateException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RankingTest {
    private static final List<String> PIECES =
            List.of("0", "0", "1", "9", "10", "a", "F", "-", "/", "0x", "é", "7".repeat(254));

    private static Schema.Builder ordered() {
        return Schema.builder().order("n");
    }

    @Test
    void naturalAndHexAgreeWithTheModel() {
        Random random = Inputs.seeded();
        for (int round = 0; round < 5000; round++) {
            String start = text(random);
            RankingModel.check(start + text(random), start + text(random));
        }
    }

    private static String text(Random random) {
        return String.join(
                "",
                random.ints(random.nextInt(4), 0, PIECES.size())
                        .mapToObj(PIECES::get)
                        .toList());
    }

    /** Saved states hold these bytes. */
    @Test
    void encodingsStayAsTheyAre() throws IOException {
        assertThat(decode(ordered().type("n", "natural"), "n\na-07\n")).containsExactly("612e3101370001");
        assertThat(decode(ordered().type("n", "hex"), "n\n0x0a/1F\n")).containsExactly("01412f023146");
        assertThat(decode(ordered().rank("n", List.of("x", "y")), "n\ny\n")).containsExactly("01");
    }

    @Test
    void valueOutsideTheRankingIsUnreadableAndAnEmptyOneIsNull() throws IOException {
        assertThat(decode(
                        ordered().rank("n", List.of("sent", " read")),
                        "{\"n\":\"Sent\"}\n{\"n\":\"\"}\n{\"n\":\"read \"}"))
                .containsExactly(
                        "column \"n\": \"Sent\" is not in the ranking \"sent\", \"read\". Add it to Schema.Builder.rank.",
                        "null",
                        "01");
        assertThat(decode(ordered().type("n", "hex"), "n\n-1\n"))
                .containsExactly("column \"n\": \"-1\" is not hexadecimal.");
    }

    @Test
    void hexadecimalAmongNumbersNamesItsType() throws IOException {
        assertThat(decode(ordered(), "n\n12e4\n12f0\n").get(1)).endsWith("Schema.Builder.type(\"n\", \"hex\").");
    }

    @Test
    void rankingMustBeUsable() {
        for (List<String> values :
                List.of(List.<String>of(), List.of("a", "a"), List.of("a", ""), List.of("x".repeat(30_000)))) {
            assertThatThrownBy(() -> ordered().rank("n", values)).isInstanceOf(SchemaException.class);
        }
        assertThatThrownBy(() -> decode(ordered().rank("n", List.of("a")).type("N", "string"), "n\na\n"))
                .hasMessageContaining("in place of a type");
    }

    @Test
    void rememberedRankingIsKeptAndNoOtherIsTaken() throws IOException {
        Map<String, String> saved =
                ordered().rank("n", List.of("x", "y")).infer(reader("n\nx\n")).decisions();
        assertThat(decode(ordered().remember(saved), "n\ny\n")).containsExactly("01");
        for (Schema.Builder changed : List.of(
                ordered().rank("n", List.of("y", "x")),
                ordered().type("n", "hex"),
                ordered().type("n", "binary"))) {
            assertThatThrownBy(() -> decode(changed.remember(saved), "n\ny\n"))
                    .isInstanceOf(StateException.class)
                    .hasMessageContaining("saved with the ranking \"x\", \"y\"");
        }
    }
}
