package dev.highwater.codecs;

import static dev.highwater.codecs.Inputs.reader;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class JsonLinesTest {
    private static List<String> rows(String json, String... columns) throws IOException {
        return Inputs.rows(json.replace('\'', '"'), columns);
    }

    private static RecordReader jsonLines(String json) throws IOException {
        byte[] bytes = json.replace('\'', '"').getBytes(UTF_8);
        return RecordReader.jsonLines(Input.open("in", new ByteArrayInputStream(bytes)));
    }

    @Test
    void valuesKeepTheirText() throws IOException {
        assertThat(rows(
                        "{'n':9007199254740993}\r\n\n{'n':1.10}\n{'n':'7'}\n{'n':true}\n{'n':NaN}\n{'n':'\\u00e9😀'}",
                        "n"))
                .containsExactly("9007199254740993", "1.10", "7", "true", "NaN", "é😀");
    }

    @Test
    void missingAndNullAreNullButTheEmptyStringIsNot() throws IOException {
        assertThat(rows("\uFEFF{}\n{'a':{'k':null}}\n{'a':{'k':''}}\n{'a':1}\n{'a':null}\n", "a.k"))
                .containsExactly("null", "null", "", "null", "null");
    }

    @Test
    void exactNameComesBeforeAPath() throws IOException {
        assertThat(rows("{'a':{'b':{'c':1}},'a.b.c':2}\n{'a':{'b.c':3}}\n{'x':{'a':{'b.c':4}}}\n", "a.b.c"))
                .containsExactly("2", "3", "null");
        assertThat(rows("{'bids':[['7.5',8],['7.6',9]]}\n", "bids.1.0")).containsExactly("7.6");
    }

    @Test
    void namesThatDifferByCaseAreDifferentFields() throws IOException {
        assertThat(rows("{'d':{'E':1}}\n{'d':{'e':'x','E':2}}\n", "d.e", "d.E")).containsExactly("null|1", "x|2");
        assertThat(rows("{'Data':{'Seq':1}}\n", "data.seq")).containsExactly("1");
        assertThatThrownBy(() -> rows("{'Id':1,'ID':2}\n", "id"))
                .isInstanceOf(SchemaException.class)
                .hasMessageContaining("any of \"Id\", \"ID\"");
    }

    @Test
    void looseMatchOnAPipeIsRefusedOnceTheExactNameTurnsUp() throws IOException {
        byte[] json = "{\"U\":1}\n{\"U\":2,\"u\":3}\n".getBytes(UTF_8);
        List<String> rows = Inputs.rows(reader(Inputs.trickle(json, 8)), "u");
        assertThat(rows.get(0)).isEqualTo("1");
        assertThat(rows.get(1)).startsWith("in:2: column \"u\" was matched ignoring case");
    }

    @Test
    void unknownFieldListsThePaths() {
        assertThatThrownBy(() -> rows("{'a':{'b':1,'c':[1]}}\n{'d':2}\n", "x"))
                .hasMessage("in: there is no column \"x\". The columns are \"a.b\", \"a.c\", \"d\".");
    }

    @Test
    void malformedLineIsUnreadableAndReadingGoesOn() throws IOException {
        String remedy = " Write one whole object on each line.";
        assertThat(rows("{'n':1\n[1]\n{'n':1}{'n':2}\n{'n':1,'n':2}\n{'n':[1]}\n{'n':5}\n", "n"))
                .containsExactly(
                        "in:1: the line is not valid JSON (Unexpected end-of-input)." + remedy,
                        "in:2: the line is not a JSON object but an array. Name the columns by index, from 0, or write"
                                + " one whole object on each line.",
                        "in:3: more follows the JSON object." + remedy,
                        "in:4: column \"n\" appears twice in the record.",
                        "in:5: column \"n\" is an object or an array. Name a value inside it.",
                        "5");
    }

    @Test
    void arraysHaveTheirColumnsByIndex() throws IOException {
        String json = "{'event':'info'}\n[7,[['o',1]]]\n[8]\n[9,\n[9]]\n7\n";
        assertThat(Inputs.rows(jsonLines(json), "0", "1.0.1"))
                .satisfiesExactly(
                        row -> assertThat(row).isEqualTo("null|null"),
                        row -> assertThat(row).isEqualTo("7|1"),
                        row -> assertThat(row).isEqualTo("8|null"),
                        row -> assertThat(row).startsWith("in:4: the line is not valid JSON"),
                        row -> assertThat(row).startsWith("in:5: the line is not valid JSON"),
                        row -> assertThat(row).startsWith("in:6: the line is not a JSON object."));
        assertThatThrownBy(() -> jsonLines("[7,8]\n").field("2"))
                .hasMessage("in: there is no column \"2\". The columns are \"0\", \"1\".");
    }

    @Test
    void nameThatHoldsAnObjectIsCalledOne() throws IOException {
        assertThatThrownBy(() -> rows("{'labels':{'host':'a','cpu':0},'t':20}\n", "labels"))
                .isInstanceOf(SchemaException.class)
                .hasMessage("in: column \"labels\" is an object. Name a value inside it:"
                        + " \"labels.host\", \"labels.cpu\".");
        assertThat(rows("{'a':{}}\n{'a':1}\n", "a"))
                .containsExactly("in:1: column \"a\" is an object or an array. Name a value inside it.", "1");
    }

    @Test
    void nullLineHasNoFields() throws IOException {
        assertThat(rows("{'k':1,'n':2}\nnull\n null \n", "k", "n")).containsExactly("1|2", "null|null", "null|null");
    }

    @Test
    void byteOrderMarkMayStartAnyLineAndIsPassedThrough() throws IOException {
        String joined = "\uFEFF{\"k\":1}\n\uFEFF\n\uFEFF\uFEFF{\"n\":2}\n\uFEFF";
        assertThat(rows(joined, "k", "n")).containsExactly("1|null", "null|2");
        byte[] bytes = joined.getBytes(UTF_8);
        assertThat(Inputs.copy(Inputs.trickle(bytes, 1))).isEqualTo(bytes);
    }

    @Test
    void nameIsKnownFromALineThatIsTornAfterIt() throws IOException {
        assertThat(rows("{'k':1}\n{'k':2,'n':'ab", "n").get(1)).startsWith("in:2: the line is not valid JSON");
    }

    @Test
    void nameThatIsNotShownIsNoErrorAndNeedsNoWait() throws IOException {
        JsonLinesReader reader = (JsonLinesReader) reader(Inputs.paused("{\"K\":1}\n"));
        assertThat(reader.findIfShown("n", false)).isNull();
        assertThatThrownBy(() -> reader.findIfShown("n", true)).isInstanceOf(Inputs.WouldBlock.class);
        assertThat(reader.findIfShown("k", false)).isEqualTo(reader.findUnseen("K"));
        int unseen = reader.findUnseen("n");
        reader.next();
        assertThat(reader.cell(unseen).isNull()).isTrue();
    }

    @Test
    void otherEncodingIsNamedAsTheCause() throws IOException {
        assertThat(Inputs.rows(reader("{\"k\":\"café\"}".getBytes(ISO_8859_1)), "k"))
                .containsExactly("in:1: the line is not UTF-8. Convert the input, for example with iconv.");
    }

    @Test
    void fieldsAreFoundBeforeReadingStarts() throws IOException {
        RecordReader reader = reader("{\"n\":1}\n");
        reader.next();
        assertThatThrownBy(() -> reader.field("n")).isInstanceOf(IllegalStateException.class);
    }
}
