package dev.highwater.codecs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.OrderFilter;
import dev.highwater.Row;
import dev.highwater.Rule;
import dev.highwater.Verdict;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonMessagesTest {
    private static final String EXAMPLE = "{\n  'after': {'id': 'a'},\n  'n': 1\n}\n";

    private final JsonMessages messages = like(EXAMPLE);
    private final Rule rule = Rules.ascending(messages.schema()).build();
    private final Row row = rule.newRow();

    private static JsonMessages like(String example) {
        return JsonMessages.like(
                example.replace('\'', '"'),
                Schema.builder().key("after.id|before.id").order("n"));
    }

    /** The message stands between bytes that would complete it, were they read. */
    private RowDecoder read(String message) {
        byte[] bytes = ("[" + message.replace('\'', '"') + "}").getBytes(UTF_8);
        byte[] before = bytes.clone();
        RowDecoder decoder = messages.read(bytes, 1, bytes.length - 2);
        assertThat(bytes).isEqualTo(before);
        return decoder;
    }

    @Test
    void messagesOfAnyLengthMaySpanLines() {
        try (OrderFilter filter = OrderFilter.builder(rule).build()) {
            Stream<Verdict> verdicts = Stream.of(
                            "{'after':{'id':'é'},'n':10}",
                            "\uFEFF\r\n{\r\n\t'n': 9,\r'x': '" + "x".repeat(300_000) + "',\n'before': {'id': 'é'}}\n\n",
                            "{'after':{'id':'b'},'n':9}",
                            "{'after':{'id':'\\u00e9'},'n':'11'}")
                    .map(message -> {
                        read(message).decode(row);
                        return filter.offer(row);
                    });
            assertThat(verdicts).containsExactly(Verdict.PASS, Verdict.OUT_OF_ORDER, Verdict.PASS, Verdict.PASS);
        }
    }

    @Test
    void exampleSettlesNamesAndTypes() {
        Schema.Builder columns = Schema.builder().key("device").order("seq");
        JsonMessages messages = JsonMessages.like("{\"device\": \"a\", \"seq\": 1}", columns);
        Rule rule = Rules.ascending(messages.schema()).build();
        Row row = rule.newRow();
        byte[] bytes = "{\"seq\": 10, \"device\": \"b\"}{\"device\": \"b\", \"seq\": 9}".getBytes(UTF_8);
        try (OrderFilter filter = OrderFilter.builder(rule).build()) {
            messages.read(bytes, 0, 26).decode(row);
            assertThat(filter.offer(row)).isEqualTo(Verdict.PASS);
            messages.read(bytes, 26, 25).decode(row);
            assertThat(filter.offer(row)).isEqualTo(Verdict.OUT_OF_ORDER);
        }
    }

    @Test
    void everyLengthFitsAsTheCopyGrows() {
        for (int spaces = 0; spaces < 600; spaces++) {
            assertThat(read("\n".repeat(spaces) + EXAMPLE).isMissingValues()).isFalse();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\n", "7", "[1]", "{'n':1", "{'n':1}\n{'n':2}", "{'x':'a\nb'}", "{'n':1\n2}"})
    void malformedMessageIsCountedAndLeavesNothingBehind(String message) {
        read(EXAMPLE).decode(row);
        assertThatThrownBy(() -> read(message).decode(row))
                .isInstanceOf(UnreadableRecordException.class)
                .hasMessageStartingWith("message:2: ")
                .hasMessageEndingWith("one whole object in each message.");
        assertThat(read("{'type':'ping'}").isMissingValues()).isTrue();
        assertThat(read(EXAMPLE).isMissingValues()).isFalse();
    }

    @Test
    void messagePastTheLimitIsUnreadable() {
        String longest = "{}" + " ".repeat((4 << 20) - 3);
        assertThat(read(longest).isMissingValues()).isTrue();
        assertThatThrownBy(() -> read(longest + " "))
                .hasMessage("message:2: the message is not under the limit of 4 MiB.");
        assertThat(read(EXAMPLE).isMissingValues()).isFalse();
    }

    @Test
    void anotherReaderFillsTheSameRulesRows() {
        byte[] bytes = "{\"n\":\"x\"}".getBytes(UTF_8);
        assertThatThrownBy(() -> like(EXAMPLE).read(bytes, 0, bytes.length).decode(row))
                .hasMessageStartingWith("message:1: column \"n\": \"x\" is not a number");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{'n':", "null", "{'n':1}", "{'after':{'id':1},'m':1}", "{'after':{'id':1},'n':null}"})
    void exampleMustShowEveryColumn(String example) {
        assertThatThrownBy(() -> like(example)).isInstanceOf(SchemaException.class);
    }
}
