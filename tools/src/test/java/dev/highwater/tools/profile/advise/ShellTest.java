package dev.highwater.tools.profile.advise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.tools.io.Text;
import dev.highwater.tools.profile.Profiles;
import java.util.List;
import org.junit.jupiter.api.Test;

class ShellTest {
    @Test
    void everyWordSurvivesTheShellAndNoneHoldsAControlCharacter() throws Exception {
        List<String> words = List.of("", "a b", "~", "=x", "#", "{a,b}", "\t", "it's\n\\n!", "\u001b[0m", "é\u202e");

        String line = Shell.line(words);

        assertThat(line).isEqualTo(Text.printable(line));
        assertThat(Profiles.pasted("bash", "highwater " + line)).containsExactlyElementsOf(words);
    }
}
