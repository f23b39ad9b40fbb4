package dev.highwater.tools.profile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.tools.Run;
import dev.highwater.tools.io.Console;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import picocli.CommandLine;

/** Runs profiles, and reads what they wrote. */
public final class Profiles {
    static final long START = 1_709_301_600_000L;
    static final String RULE = "--key k --order n --time t --time-unit ms";

    private static final Pattern DROPS_ON_PURPOSE = Pattern.compile(
            "([\\d,]+) rows? (dated up to|equal to the key's maximum(?=.* Exact copies among them: all))");

    private static final Pattern HEADERLESS = Pattern.compile("--no-header(?!=false)|--columns");

    private Profiles() {}

    /** A feed with the columns k, n and t. Each row is written "key counter millis". */
    static String feed(int rows, LongFunction<String> row) {
        return LongStream.range(0, rows)
                .mapToObj(row)
                .map(text -> text.split(" ", -1))
                .map(cells -> cells[0] + "," + cells[1] + "," + (START + Long.parseLong(cells[2])) + "\n")
                .collect(Collectors.joining("", "k,n,t\n", ""));
    }

    /** Also checks that the suggested command runs, and loses no row that the given flags keep without saying so. */
    static String of(String feed, String flags, Object... values) {
        String report = Run.of(feed, "profile " + flags, values).succeeds().out();
        return checked(feed, report);
    }

    private static String checked(String feed, String report) {
        long announced = 0;
        for (Matcher sign = DROPS_ON_PURPOSE.matcher(prose(report)); sign.find(); ) {
            announced += Long.parseLong(sign.group(1).replace(",", ""));
        }
        // Rows that pass only because the given expiry forgot their key are no loss.
        long owed = prose(report).contains("a forgotten key came back")
                ? kept(feed, command(report).replaceFirst("--expiry \\S+( --expiry-by key)?", "--expiry never"))
                        .size()
                : number(report, "Verdicts", "pass") - announced;
        List<String> kept = kept(feed, report);
        if (!report.contains("are estimates")) {
            assertThat((long) kept.size()).as(report).isGreaterThanOrEqualTo(owed);
        }
        return report;
    }

    /** The rows of a CSV feed that the suggested command keeps. */
    static List<String> kept(String feed, String report) {
        try {
            Path folder = Files.createTempDirectory("profile");
            Path rejected = folder.resolve("rejected.txt");
            try {
                Object[] words = Arrays.stream(pasted("bash", command(report)))
                        .map(word -> word.equals("rejected.txt") ? rejected.toString() : word)
                        .toArray();
                Run run = Run.of(feed, "{} ".repeat(words.length).strip(), words);
                return run.succeeds()
                        .out()
                        .lines()
                        .skip(HEADERLESS.matcher(command(report)).find() ? 0 : 1)
                        .toList();
            } finally {
                Files.deleteIfExists(rejected);
                Files.delete(folder);
            }
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    /** Has a shell run the command, with a stand-in for the launcher that hands back its arguments. */
    public static String[] pasted(String shell, String command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(shell).redirectErrorStream(true).start();
        try (Writer in = process.outputWriter(UTF_8)) {
            in.write("highwater() { printf '%s\\0' \"$@\"; }\n" + command + "\n");
        }
        String words = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(words).isZero();
        return words.substring(0, words.length() - 1).split("\0", -1);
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
        return checked(feed, out.toString(UTF_8));
    }

    /** The lines of a section, from its title on. */
    static Stream<String> section(String report, String title) {
        return report.lines().dropWhile(line -> !line.equals(title)).takeWhile(line -> !line.isEmpty());
    }

    /** The cells of the first table row with this name in a section, or none. */
    static List<String> row(String report, String section, String name) {
        return section(report, section)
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
