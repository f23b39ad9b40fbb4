package dev.highwater.tools.io;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WordingTest {
    @Test
    void optionBecomesItsFlag() {
        assertThat(Wording.withFlags(
                        "Pass Schema.Builder.timeFormat, Schema.Builder.epochUnit or RecordReader.Builder.noHeader."))
                .isEqualTo("Pass --time-format, --time-unit or --no-header.");
    }

    @Test
    void statedTypeBecomesItsArgument() {
        assertThat(Wording.withFlags("Pass Schema.Builder.type(\"$1 a\", \"hex\")."))
                .isEqualTo("Pass --type $1 a=hex.");
    }

    @Test
    void quotedValueStays() {
        assertThat(Wording.withFlags("\"$1 Schema.Builder.zone\" needs Schema.Builder.zone"))
                .isEqualTo("\"$1 Schema.Builder.zone\" needs --zone");
    }
}
