package dev.highwater.codecs;

import static dev.highwater.codecs.Inputs.reader;
import static dev.highwater.codecs.Inputs.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CsvTest {
    static Stream<String> twins() {
        return Stream.of(
                "k,n\né,1\nb c,2\n",
                "k,n\né,1\nb c,2",
                "k,n\r\né,1\r\nb c,2\r\n",
                "k,n\ré,1\rb c,2\r",
                "k,n\r\r\né,1\r\r\nb c,2\r\r\n",
                "\uFEFFk,n\né,1\nb c,2\n",
                "\uFEFF\"k\",\"n\"\n\"é\",\"1\"\n\"b c\",\"2\"",
                "k;n\né;1\nb c;2\n",
                "\"k\";\"n\"\n\"é\";1\n\"b c\";2\n",
                "k\tn\né\t1\nb c\t2\n",
                "k|n\né|1\nb c|2\n",
                "sep=:\r\nk:n\r\né:1\r\nb c:2\r\n",
                "\uFEFF\"sep=;\"\nk;n\né;1\nb c;2\n",
                "Daily report\n\nk,n\né,1\nb c,2\n",
                "Report, 1 March\nk;n\né;1\nb c;2\n",
                "Report,\n,\nDevice:,7\nk,n\né,1\nb c,2\n",
                "\"Daily\" report\nk,n\né,1\nb c,2\n",
                "# k is the key\nk,n\né,1\nb c,2\n",
                "\n\nk,n\n\né,1\n  \nb c,2\n\n\n",
                " k , n \n é ,\t1\n \"b c\" , 2 \n",
                "k,n\né,1\nk,n\nb c,2\n",
                "k,n\r\né,1\r\nk,n\nb c,2\n",
                "sep=;\nk;n\né;1\nsep=;\nk;n\nb c;2\n",
                "Daily report\nk,n\né,1\nDaily report\nk,n\nb c,2\n",
                "k,n\n,\né,1\n , ,,\nb c,2\n,",
                "K,N\né,1\nb c,2\n",
                "k,n,\né,1,\nb c,2\n",
                "k,n\né,1,,\nb c,2,\n",
                "price, net;k;n\n1,5;é;1\n2,5;b c;2\n",
                "\"a\nnote\",k,n\n\"x,\r\n\"\"y\"\"\",é,1\n5\" disk,b c,2\n");
    }

    @ParameterizedTest
    @MethodSource("twins")
    void readsAsItsCleanTwinAndIsCopiedWholeInEveryEncoding(String text) throws IOException {
        for (String encoding : List.of("UTF-8", "UTF-16LE", "UTF-16BE", "windows-1252")) {
            Charset charset = Charset.forName(encoding);
            byte[] bytes = (charset.newEncoder().canEncode(text) ? text : text.substring(1)).getBytes(charset);
            for (byte[] sent : List.of(bytes, Inputs.gzip(bytes))) {
                for (int step : new int[] {1, 1000}) {
                    assertThat(rows(reader(Inputs.trickle(sent, step), "k", "n"), "k", "n"))
                            .as(encoding)
                            .containsExactly("é|1", "b c|2");
                    assertThat(Inputs.copy(Inputs.trickle(sent, step), "k", "n"))
                            .isEqualTo(bytes);
                }
            }
        }
    }

    @Test
    void quotesKeepPaddingAndAnEmptyCellIsNull() throws IOException {
        assertThat(rows("a,b\n\" x \",\n\"\",  \n", "a", "b")).containsExactly(" x |null", "null|null");
        assertThat(rows("a\tb\n\t1\n\t\"\"\n", "a", "b")).containsExactly("null|1", "null|null");
    }

    @Test
    void malformedRecordIsNamedByItsLineAndReadingGoesOn() throws IOException {
        assertThat(rows("a,b\n\"x\ny\",1\n1\n\n1,2,3\n\"x\"y,1\na,b\n4,5\n\"open,6\n7,8\n", "a", "b"))
                .containsExactly(
                        "x\ny|1",
                        "in:4: the record has 1 cell where the header has 2.",
                        "in:6: the record has 3 cells where the header has 2. Put a value that holds \",\" in quotes.",
                        "in:7: text follows a closing quote. Write a quote inside quotes as \"\".",
                        "4|5",
                        "in:10: a quote is never closed. Close it, and write a quote inside quotes as \"\".");
    }

    @Test
    void exactNameWinsAndALooseOneMustBeAlone() throws IOException {
        RecordReader reader = reader("a.b,Id,ID,Seq No,x,x\n");
        assertThat(reader.field("a.b")).isZero();
        assertThat(reader.field("ID")).isEqualTo(2);
        assertThat(reader.field(" seq no")).isEqualTo(3);
        assertThatThrownBy(() -> reader.field("id"))
                .isInstanceOf(SchemaException.class)
                .hasMessageContaining("any of \"Id\", \"ID\"");
        assertThatThrownBy(() -> reader.field("x")).hasMessageContaining("any of \"x\", \"x\"");
    }

    @Test
    void unknownColumnListsTheHeaderEvenBelowATitle() {
        for (String text : List.of("k;n\nx;1\n", "Report\nk;n\nb;1\n", "k;n\n" + "a;1\n".repeat(200))) {
            assertThatThrownBy(() -> rows(text, "x"))
                    .isInstanceOf(SchemaException.class)
                    .hasMessage("in: there is no column \"x\". The columns are \"k\", \"n\".");
        }
    }

    @Test
    void linesAboveTheHeaderMayNameAColumnOrBeAsWide() throws IOException {
        assertThat(rows("symbol,ACME\nday,Monday\nsymbol,seq,price\nACME,1,2\n", "symbol", "seq"))
                .containsExactly("ACME|1");
        assertThat(rows("Report, March\n\nk,n\na,1\n", "n")).containsExactly("1");
    }

    @Test
    void missingColumnIsReportedWithoutWaitingOnAPipe() {
        assertThatThrownBy(() -> reader(Inputs.paused("k,n\na,1\n"), "k", "x").field("x"))
                .isInstanceOf(SchemaException.class);
    }

    @Test
    void malformedHeaderIsFatal() {
        assertThatThrownBy(() -> reader("k,\"n\na,1\n", "k", "n"))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("in:1: the header cannot be read: a quote is never closed.");
    }

    @Test
    void statedDelimiterWins() throws IOException {
        Input input = Input.open("in", new ByteArrayInputStream("sep=,\r\na,b c\r\n1,2 3\r\n".getBytes(UTF_8)));
        RecordReader reader = RecordReader.csv(input, ' ', List.of());
        assertThat(reader.header()).containsExactly("a,b", "c");
        assertThat(reader.delimiter()).isEqualTo(' ');
        assertThat(reader.lineEnd()).containsExactly('\r', '\n');
        assertThatThrownBy(() -> RecordReader.csv(input, '"', List.of())).isInstanceOf(SchemaException.class);
    }

    @Test
    void emptyInputHasEveryColumnAndNoRecord() throws IOException {
        for (String text : List.of("", "\n \n", "\uFEFF")) {
            assertThat(rows(text, "k", "n")).isEmpty();
            assertThat(reader(text).preamble()).isEqualTo(text.getBytes(UTF_8));
        }
    }

    @Test
    void messagesHoldNoControlCharactersAndCutLongValues() throws IOException {
        RecordReader reader = reader("n\n\"\u001B[2J\n\u202E" + "x".repeat(100) + "\"\n");
        int field = reader.field("n");
        reader.next();
        UnreadableRecordException e = reader.unreadable(field, "is odd.");
        assertThat(e).hasMessage("in:2: column \"n\": \"\\u001b[2J\\n\\u202e" + "x".repeat(74) + "...\" is odd.");
        assertThat(List.of(e.source(), e.line(), e.column(), e.value().length()))
                .isEqualTo(List.of("in", 2L, "n", 106));
    }

    @Test
    void recordsStayInTheHostsBuffersUntouched() throws IOException {
        StringBuilder text = new StringBuilder("k,n\n");
        for (int i = 0; i < 60_000; i++) {
            text.append(i == 30_000 ? "x".repeat(600_000) : "key")
                    .append(',')
                    .append(i)
                    .append('\n');
        }
        Input.Host host = new Input.Host() {
            @Override
            public byte[] nextBuffer(int minLength) {
                return new byte[minLength];
            }

            @Override
            public void beforeWait() {}
        };
        RecordReader reader = RecordReader.csv(
                Input.open("in", Inputs.trickle(text.toString().getBytes(UTF_8), 5000), host), List.of());
        List<ByteBuffer> slices = new ArrayList<>();
        while (reader.next()) {
            slices.add(ByteBuffer.wrap(reader.buffer(), reader.offset(), reader.length()));
        }
        StringBuilder copy = new StringBuilder("k,n\n");
        slices.forEach(slice -> copy.append(UTF_8.decode(slice)));
        assertThat(copy.toString()).isEqualTo(text.toString());
    }
}
