package dev.highwater.codecs;

import static dev.highwater.codecs.Inputs.endless;
import static dev.highwater.codecs.Inputs.reader;
import static dev.highwater.codecs.Inputs.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.codecs.internal.bytes.Limits;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class LimitsTest {
    @Test
    void recordMayReachTheLimitButNotPassIt() throws IOException {
        String longest = "x".repeat(Limits.MAX_RECORD_BYTES - 1) + "\n";
        RecordReader reader = reader("n\n" + longest + "x" + longest, "n");
        assertThat(reader.next()).isTrue();
        assertThat(reader.length()).isEqualTo(Limits.MAX_RECORD_BYTES);
        assertThatThrownBy(reader::next)
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("in:3: the record is longer than the limit of 4 MiB.");
    }

    @Test
    void endlessRecordIsRefused() {
        assertThatThrownBy(() -> rows(reader(endless("k,n\na,1\n\"b,2\n", "c,3\n"), "n"), "n"))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("in:3:", "a quote is never closed");
        assertThatThrownBy(() -> reader(endless("", "x"), "n")).isInstanceOf(InputException.class);
        assertThatThrownBy(() -> rows(reader(endless("{\"n\":\"", "x")), "n")).isInstanceOf(InputException.class);
    }

    @Test
    void lookAheadEnds() {
        assertThatThrownBy(() -> Schema.builder().order("n").infer(reader(endless("k,n\n", "k".repeat(999) + ",\n"))))
                .isInstanceOf(SchemaException.class)
                .hasMessageContainingAll("first 4 MiB", "\"n\"", "Schema.Builder.type");
        assertThatThrownBy(() -> reader(endless("", "{\"k\":\"" + "x".repeat(999) + "\"}\n"))
                        .field("n"))
                .hasMessageContaining("no column \"n\"");
        assertThatThrownBy(() -> reader(endless("", " ".repeat(999) + "\n"), "n"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("no header");
    }

    @Test
    void columnsMayReachTheLimitButNotPassIt() throws IOException {
        String widest = "x,".repeat(Limits.MAX_COLUMNS - 1);
        assertThat(rows(widest + "n\n" + widest + "1\n" + widest + "1,\n", "n"))
                .containsExactly("1", "in:3: the record has 16385 cells, and the limit is 16384.");
        assertThatThrownBy(() -> reader(widest + "x,n\n", "n"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("limit is 16384");
    }

    @Test
    void jsonMayReachTheDepthLimitButNotPassIt() throws IOException {
        String deepest = "[".repeat(Limits.MAX_JSON_DEPTH - 1) + "]".repeat(Limits.MAX_JSON_DEPTH - 1);
        assertThat(rows("{\"n\":1,\"x\":" + deepest + "}\n{\"n\":2,\"x\":[" + deepest + "]}\n", "n"))
                .satisfiesExactly(
                        row -> assertThat(row).isEqualTo("1"),
                        row -> assertThat(row).startsWith("in:2: the JSON is past a limit: 128 levels"));
    }

    @Test
    void bufferDoesNotGrowWithTheInput() throws IOException {
        RecordReader reader = reader(endless("k,n\n", "key,12345\n"), "n");
        byte[] first = reader.buffer();
        for (int i = 0; i < 500_000; i++) {
            reader.next();
        }
        assertThat(reader.buffer()).isSameAs(first);
    }
}
