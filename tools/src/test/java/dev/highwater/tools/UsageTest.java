package dev.highwater.tools;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UsageTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            filter                                                    | --order
            filtre                                                    | filter
            filter --order v --keys id                                | --key
            filter --order nope                                       | "id", "v", "t"
            filter --order v --time t --time-unit s --partition nope  | "id", "v", "t"
            filter --order v --expiry 1m                              | --expiry needs --time
            filter --order v --late drop                              | --late needs --time
            filter --order v --time t --partitions a                  | --partitions needs --partition
            filter --order v --time t                                 | --time-unit
            filter --order v --time t --time-unit h                   | s, ms, us and ns
            filter --order v --time t --time-unit s --expiry 10       | "10" is not a duration
            filter --order v --time t --time-unit s --expiry 0.1ns    | finer than a nanosecond
            filter --order v --time t --time-unit s --expiry 0s       | positive
            filter --order v --time t --time-unit s --lateness 500ms  | finer
            filter --order v --ties maybe                             | --ties
            filter --order v --max-keys 0                             | positive
            filter --order v --type long                              | COL=TYPE
            filter --order v --type v=quaternion                      | quaternion
            filter --order v --zone Mars/Olympus                      | Europe/Paris
            filter --order v --delimiter ab                           | one character
            filter --order v --format jsonl --delimiter ;             | --delimiter
            filter --order v --dropped -                              | standard output
            filter --order v --state -                                | regular file
            """)
    void badFlagsExitWithTwoAndSayWhy(String command, String message) {
        assertThat(Run.of("id,v,t\na,1,5\n", command).fails(2, message).out()).isEmpty();
    }

    @Test
    void argumentThatTheLocaleGarbledIsNotBlamedOnTheFile() {
        Run.of("é\n1\n", "filter --order \ufffd\ufffd").fails(2, "LC_ALL");
    }

    @Test
    void noCommandListsTheCommands() {
        Run.of("", "").fails(2, "filter", "explain", "state");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--help", "filter --help", "explain -h", "state --help"})
    void helpHasExamples(String command) {
        assertThat(Run.of("", command).succeeds().out()).containsPattern("(?s)Examples:.*highwater ");
    }

    @Test
    void messagesHoldNoControlCharacters() {
        Run run = Run.of("v\n1\n\u001b[2J\n", "filter --order v").fails(1, "stdin:3", "\\u001b");
        assertThat(run.err()).doesNotContain("\u001b");
        Run.of("", "filter --order v {}", "a\u0007b").fails(1, "a\\u0007b: cannot read: no such file");
    }
}
