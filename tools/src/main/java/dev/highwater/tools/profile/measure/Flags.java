package dev.highwater.tools.profile.measure;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Model.CommandSpec;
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

    /** The flags that were given, each once, but for the command's own. The rest it shares with {@code filter}. */
    public List<String> shared() {
        Collection<CommandSpec> mixins = parsed.commandSpec().mixins().values();
        return parsed.matchedOptionsSet().stream()
                .map(OptionSpec::longestName)
                .filter(flag -> mixins.stream().anyMatch(mixin -> mixin.findOption(flag) != null))
                .toList();
    }

    /** Whether a value must be joined to the flag with {@code =}, because it can also stand alone. */
    public boolean standsAlone(String flag) {
        return parsed.matchedOption(flag).arity().min() == 0;
    }
}
