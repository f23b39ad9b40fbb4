package dev.highwater.tools.profile.measure;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** The arguments as the user gave them. */
public record Flags(ParseResult parsed) {
    public boolean has(String flag) {
        return parsed.hasMatchedOption(flag);
    }

    /** The values of a flag, as typed. */
    public List<String> values(String flag) {
        return has(flag) ? parsed.matchedOption(flag).originalStringValues() : List.of();
    }

    public boolean is(String flag, String value) {
        return values(flag).stream().anyMatch(value::equalsIgnoreCase);
    }

    Duration lateness() {
        return parsed.matchedOptionValue("--lateness", Duration.ZERO);
    }

    public long latenessNanos() {
        return TimeUnit.NANOSECONDS.convert(lateness());
    }

    public List<String> files() {
        return parsed.commandSpec().positionalParameters().get(0).originalStringValues();
    }

    /** The flags that were given, each once. */
    public List<String> names() {
        return parsed.matchedOptionsSet().stream().map(OptionSpec::longestName).toList();
    }

    public boolean isSwitch(String flag) {
        return parsed.matchedOption(flag).arity().max() == 0;
    }
}
