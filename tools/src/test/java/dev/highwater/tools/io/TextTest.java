package dev.highwater.tools.io;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TextTest {
    @Test
    void cellIsNeverAFormula() {
        assertThat(Text.cell("+cmd")).isEqualTo("'+cmd");
        assertThat(Text.cell("  =1")).isEqualTo("'  =1");
        assertThat(Text.cell("\t=1")).isEqualTo("\\t=1");
        assertThat(Text.cell("=A(\"x\",1)")).isEqualTo("\"'=A(\"\"x\"\",1)\"");
        assertThat(Text.cell("a;=1")).isEqualTo("\"a;=1\"");
    }

    @Test
    void numbersAndOrdinaryTextAreLeftAlone() {
        assertThat(Text.cell("-1.5E-9")).isEqualTo("-1.5E-9");
        assertThat(Text.cell("a" + Character.toString(0xe0067))).isEqualTo("a\\udb40\\udc67");
        assertThat(Text.cell("Zürich 👩\u200d💻")).isEqualTo("Zürich 👩\u200d💻");
    }

    @Test
    void countsAreGrouped() {
        assertThat(Text.count(1_234_567, "row")).isEqualTo("1,234,567 rows");
        assertThat(Text.count(100)).isEqualTo("100");
    }
}
