package dev.highwater.tools.profile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.tools.Run;
import dev.highwater.tools.io.Console;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import picocli.CommandLine;

/** Runs profiles, and reads what they wrote. */
final class Profiles {
    static final long START = 1_709_301_600_000L;
    static final String RULE = "--key k --order n --time t --time-unit ms";

    private Profiles() {}

    /** A feed with the columns k, n and t. Each row is written "key counter millis". */
    static String feed(int rows, LongFunction<String> row) {
        return LongStream.range(0, rows)
                .mapToObj(row)
                .map(text -> text.split(" ", -1))
                .map(cells -> cells[0] + "," + cells[1] + "," + (START + Long.parseLong(cells[2])) + "\n")
                .collect(Collectors.joining("", "k,n,t\n", ""));
    }

    static String of(String feed, String flags, Object... values) {
        return Run.of(feed, "profile " + flags, values).succeeds().out();
    }

    /** The same with a budget for the keys. */
    static String within(long keyBytes, String feed, String flags) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Console console = new Console(
                new ByteArrayInputStream(feed.getBytes(UTF_8)),
                out,
                new PrintStream(new ByteArrayOutputStream(), true, UTF_8),
                null,
                null,
                false,
                false,
                new CompletableFuture<>());
        assertThat(new CommandLine(new ProfileCommand(console, keyBytes))
                        .setCaseInsensitiveEnumValuesAllowed(true)
                        .execute(flags.split(" +")))
                .isZero();
        return out.toString(UTF_8);
    }

    /** The cells of the first table row with this name in a section, or none. */
    static List<String> row(String report, String section, String name) {
        return report.lines()
                .dropWhile(line -> !line.equals(section))
                .takeWhile(line -> !line.isEmpty())
                .map(line -> List.of(line.strip().split(" {3,}", -1)))
                .filter(cells -> cells.get(0).equals(name))
                .map(cells -> cells.subList(1, cells.size()))
                .findFirst()
                .orElse(List.of());
    }

    static long number(String report, String section, String name) {
        List<String> cells = row(report, section, name);
        return cells.isEmpty() ? 0 : Long.parseLong(cells.get(0).replaceAll("[~,]", ""));
    }

    /** The report with its lines joined. */
    static String prose(String report) {
        return report.replaceAll("\\s+", " ");
    }

    static String command(String report) {
        return report.lines().reduce("", (first, second) -> second).strip();
    }

    /** The suggested arguments, where none needs quoting. */
    static String suggested(String report) {
        return command(report).substring("highwater filter ".length());
    }

    static List<String> verdicts(String feed, String flags) {
        return Run.of(feed, "explain " + flags).verdicts();
    }
}
