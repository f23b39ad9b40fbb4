package dev.highwater.codecs;

import static dev.highwater.codecs.Inputs.reader;
import static dev.highwater.codecs.Inputs.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DialectTest {
    private final List<String> doubts = new ArrayList<>();
    private final RecordReader.Builder builder = RecordReader.builder().onDoubt(doubts::add);

    /** The rows, which must not depend on the size of reads. Every byte must come through too. */
    private List<String> read(String text, String... columns) throws IOException {
        List<String> whole = rows(open(text, 1000, columns), columns);
        assertThat(rows(open(text, 1, columns), columns)).isEqualTo(whole);
        RecordReader reader = open(text, 3, columns);
        ByteArrayOutputStream copy = new ByteArrayOutputStream();
        copy.write(reader.preamble());
        while (reader.next()) {
            copy.write(reader.buffer(), reader.offset(), reader.length());
        }
        assertThat(copy.toString(UTF_8)).isEqualTo(text);
        return whole;
    }

    private RecordReader open(String text, int step, String... columns) throws IOException {
        return builder.open(Input.open("in", Inputs.pieces(text.getBytes(UTF_8), step)), List.of(columns));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a,1\nb,2\n",
                "a;1\r\nb;2",
                "\uFEFF\"a\"\t1\nb\t2\n",
                "sep=:\na:1\nb:2\n",
                "\n# \"note\na|1\n\nb|2\n"
            })
    void headerlessColumnsAreNumberedFromOneOrNamed(String text) throws IOException {
        builder.comment("#").noHeader();
        assertThat(read(text, "2", "1")).containsExactly("1|a", "2|b");
        builder.columns(List.of("k", "n"));
        assertThat(read(text, "k", "n")).containsExactly("a|1", "b|2");
        assertThat(open(text, 1000).header()).isEmpty();
        assertThat(doubts).isEmpty();
    }

    @Test
    void namedColumnsMustBeAllThereAreAndTheirHeaderIsNoRow() throws IOException {
        builder.columns(List.of("k", "n"));
        assertThat(read("k,n\na,1\nb\n", "k"))
                .containsExactly("a", "in:3: the record has 1 cell where the columns are 2.");
        assertThat(read("", "k")).isEmpty();
        assertThatThrownBy(() -> read("a,1\n", "x")).hasMessageEndingWith("The columns are \"k\", \"n\".");
        builder.jsonLines();
        assertThatThrownBy(() -> read("{}", "k")).hasMessageContaining("JSON Lines has no header");
    }

    @Test
    void unknownColumnBesideDataNamesTheRemedy() {
        assertThatThrownBy(() -> read("5001,-101.5\n5002,-101.6\n", "id")).hasMessageContaining("Builder.noHeader");
        assertThatThrownBy(() -> read("a,b\nc,d\n", "2")).hasMessageContaining("Builder.noHeader");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ACME,1\nACME,2\n", "ACME,1,101.5\n", "2024-03-01 12:00,1\n", "7,1\n"})
    void positionThatMatchesAValueIsDoubtedOnce(String text) throws IOException {
        read(text, "1");
        assertThat(doubts).singleElement().asString().startsWith("in:1: ").contains("Builder.noHeader");
    }

    @Test
    void numbersAsNamesRaiseNoDoubt() throws IOException {
        assertThat(read(",0,1\n0,a,5\n", "1")).containsExactly("5");
        assertThat(read("1,2,3\na,b,c\n", "1")).containsExactly("a");
        assertThat(read("country,2010,2020\nPeru,5,6\n", "2020")).containsExactly("6");
        assertThat(doubts).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "// k,n\n// \"open\nk,n\na,1\n//,\"\r\nb,2\n//",
                "\uFEFF// v2\n\nk;n\na;1\n\uFEFF// v2\nb;2\n",
                "// capture\n\n// more\n{\"k\":\"a\",\"n\":1}\n// {\n{\"k\":\"b\",\"n\":2}"
            })
    void commentsAreNoRows(String text) throws IOException {
        builder.comment("//");
        assertThat(read(text, "k", "n")).containsExactly("a|1", "b|2");
    }

    @Test
    void commentsAreCountedAsLinesAndAreNotLookedForInsideQuotes() throws IOException {
        builder.comment("#");
        assertThat(read("#\n".repeat(100) + "k,n\n\"a\n# b\",1\n#\nc\n", "k"))
                .containsExactly("a\n# b", "in:105: the record has 1 cell where the header has 2.");
        assertThatThrownBy(() -> builder.comment(" ")).isInstanceOf(SchemaException.class);
    }

    @Test
    void unstatedCommentNamesTheRemedy() throws IOException {
        assertThat(read("k,n\n# reconnected\n", "k")).singleElement().asString().contains("Builder.comment");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "k,n\n\uFEFFa,1\n\uFEFF\"b\",2\n",
                "\uFEFFk,n\na,1\n\uFEFFk,n\nb,2\n\uFEFF\n",
                "n,k\n1,\uFEFFa\n2,\"\uFEFFb\"\n",
                "Title\n\uFEFFk,n\na,1\nk,n\nb,2\n"
            })
    void strayByteOrderMarkIsNoPartOfAValue(String text) throws IOException {
        assertThat(read(text, "k", "n")).containsExactly("a|1", "b|2");
    }

    @Test
    void headerBelowALineAsWideIsKnownByTheNumbersUnderIt() throws IOException {
        assertThat(read("Details,Values\nts,v\n2024-03-01,1\n", "ts")).containsExactly("2024-03-01");
        assertThatThrownBy(() -> read("k,v\nts,a\nb,c\n", "ts")).isInstanceOf(SchemaException.class);
    }

    @Test
    void nullMarkersMatchWholeValuesInTheirCase() throws IOException {
        builder.nullMarker("\\N").nullMarker("NULL");
        assertThat(read("a,b\n\\N, \"NULL\"\nNull,NULLS\n", "a", "b")).containsExactly("null|null", "Null|NULLS");
        assertThat(read("{\"a\":\"NULL\",\"b\":1}\n", "a|b")).containsExactly("1");
    }

    @Test
    void unstatedCommentAboveJsonLinesIsCalledOne() {
        assertThatThrownBy(() -> read("// exported\n{\"n\":1}\n", "n"))
                .hasMessageEndingWith("is a comment, pass RecordReader.Builder.comment \"//\".");
    }

    @Test
    void alternativesGiveTheFirstThatHasAValue() throws IOException {
        assertThat(read("Title\na,b\n1,2\n,3\n\"\",\n", "a|b")).containsExactly("1", "3", "null");
        assertThat(read("{\"x\":{\"id\":1}}\n{\"x\":null,\"y\":{\"id\":2}}\n", "x.id|y.id"))
                .containsExactly("1", "2");
        assertThatThrownBy(() -> read("a,b\n1,2\n", "a|c")).hasMessageContaining("no column \"c\"");
        assertThatThrownBy(() -> read("{\"a\":1}", "b|c")).hasMessageContaining("no column \"b|c\"");
    }

    @Test
    void oneAlternativeThatHasShownEndsTheWait() throws IOException {
        RecordReader reader = reader(Inputs.paused("{\"after\":1}\n"));
        int field = reader.field("before|after");
        reader.next();
        assertThat(reader.cell(field).text()).isEqualTo("1");
    }

    @Test
    void joinedColumnsAreWholeOrAbsent() throws IOException {
        assertThat(read("d,t,at\n1/3,9:00,\n,,x\n2/3,,\n", "d+t|at"))
                .containsExactly("1/3 9:00", "x", "in:4: column \"d+t\" has a value in only some of its columns.");
    }

    @Test
    void exactNameWinsOverTheSyntax() throws IOException {
        assertThat(read("a,b,a+b,\"a|b\",c++\n1,2,3,4,5\n", "a+b", "a|b", "c++", "A+B"))
                .containsExactly("3|4|5|3");
        assertThat(read("{\"a\":1,\"b\":2,\"a+b\":3,\"a|b\":4}\n", "a+b", "a|b"))
                .containsExactly("3|4");
    }

    @Test
    void decoderTellsControlMessagesAndRestarts() throws IOException {
        Schema.Builder columns =
                Schema.builder().key("k").order("n").restartWhen("is", "BIRTH").restartWhen("n", "0");
        RecordReader reader = open("k,n,is\na,1,DATA\na,5,BIRTH\na,0,\n,2,birth\na,,\n", 1000, "k");
        RowDecoder decoder = columns.infer(reader).decoder(reader);
        List<String> told = new ArrayList<>();
        while (reader.next()) {
            told.add(decoder.isMissingValues() ? "missing" : decoder.announcesRestart() ? "restart" : "row");
        }
        assertThat(told).containsExactly("row", "restart", "restart", "missing", "missing");
    }
}
