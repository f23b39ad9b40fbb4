package dev.highwater.internal.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;

class InliningTest {
    /** HotSpot's FreqInlineSize. A longer method stays a call, however hot. */
    private static final int LONGEST_INLINED = 325;

    private static final Pattern INSTRUCTION = Pattern.compile("(?m)^ +(\\d+): [a-z]");

    @Test
    void everyMethodOfTheJudgeIsShortEnoughToInline() throws Exception {
        Path file = Path.of(
                TableJudgeTemplate.class.getResource("TableJudgeTemplate.class").toURI());
        var listing = new StringWriter();
        var out = new PrintWriter(listing);

        ToolProvider.findFirst("javap").orElseThrow().run(out, out, "-c", "-p", file.toString());

        assertThat(INSTRUCTION.matcher(listing.toString()).results().map(found -> Integer.parseInt(found.group(1))))
                .isNotEmpty()
                .allMatch(offset -> offset < LONGEST_INLINED);
    }
}
