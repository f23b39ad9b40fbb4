package dev.highwater.tools.profile;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** The arguments as the user gave them. */
record Flags(ParseResult parsed) {
    boolean has(String flag) {
        return parsed.hasMatchedOption(flag);
    }

    /** The values of a flag, as typed. */
    List<String> values(String flag) {
        return has(flag) ? parsed.matchedOption(flag).originalStringValues() : List.of();
    }

    boolean is(String flag, String value) {
        return values(flag).stream().anyMatch(value::equalsIgnoreCase);
    }

    Duration lateness() {
        return parsed.matchedOptionValue("--lateness", Duration.ZERO);
    }

    long latenessNanos() {
        return TimeUnit.NANOSECONDS.convert(lateness());
    }

    List<String> files() {
        return parsed.commandSpec().positionalParameters().get(0).originalStringValues();
    }

    /** The arguments that {@code filter} shares, spelled so that no file or value can be taken for a flag. */
    List<String> forFilter() {
        List<String> words = new ArrayList<>();
        files().forEach(file -> words.add(file.startsWith("-") && file.length() > 1 ? "./" + file : file));
        for (OptionSpec option : parsed.matchedOptionsSet()) {
            String flag = option.longestName();
            if (option.arity().max() == 0) {
                words.add(flag);
            } else if (!flag.equals("--html")) {
                option.originalStringValues().forEach(value -> words.addAll(spell(flag, value)));
            }
        }
        return words;
    }

    static List<String> spell(String flag, String value) {
        return value.startsWith("-") ? List.of(flag + "=" + value) : List.of(flag, value);
    }
}
