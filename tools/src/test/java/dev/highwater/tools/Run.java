package dev.highwater.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.tools.io.Console;
import dev.highwater.tools.io.RunClock;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;

/** The result of running the command line in this process. */
public record Run(int status, String out, String err) {
    /** Splits the command at spaces, and puts the next value in place of each {@code {}}. */
    public static Run of(String stdin, String command, Object... values) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Run run = of(new ByteArrayInputStream(stdin.getBytes(UTF_8)), out, new CompletableFuture<>(), command, values);
        return new Run(run.status, out.toString(UTF_8), run.err);
    }

    public static Run of(
            InputStream in, OutputStream out, CompletableFuture<Boolean> stop, String command, Object... values) {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console = new Console(in, out, new PrintStream(err, true, UTF_8), null, null, false, false, stop);
        return of(console, err, command, values);
    }

    /** A run whose wall clock is given, in nanoseconds since the epoch. */
    static Run onClock(LongSupplier wall, InputStream in, OutputStream out, String command, Object... values) {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        PrintStream messages = new PrintStream(err, true, UTF_8);
        Console console =
                new Console(in, out, messages, null, null, false, false, new CompletableFuture<>(), new RunClock(wall));
        return of(console, err, command, values);
    }

    private static Run of(Console console, ByteArrayOutputStream err, String command, Object... values) {
        int status = Highwater.run(console, words(command, values).toArray(String[]::new));
        return new Run(status, "", err.toString(UTF_8));
    }

    static List<String> words(String command, Object... values) {
        List<String> words = new ArrayList<>();
        int next = 0;
        for (String word : command.isEmpty() ? new String[0] : command.split(" +", -1)) {
            words.add(word.equals("{}") ? values[next++].toString() : word);
        }
        return words;
    }

    public Run succeeds() {
        assertThat(status).as(err).isZero();
        return this;
    }

    public Run fails(int expected, String... message) {
        assertThat(status).as(err).isEqualTo(expected);
        assertThat(err).contains(message).doesNotContain("\tat ", "Exception");
        return this;
    }

    /** One column of what {@code explain} wrote, where no earlier cell is quoted. */
    public List<String> column(int index) {
        return out.lines()
                .skip(1)
                .map(line -> Arrays.asList(line.split(",", -1)).get(index))
                .toList();
    }

    public List<String> verdicts() {
        return succeeds().column(1);
    }
}
