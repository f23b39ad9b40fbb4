package dev.highwater.bench.run;

import dev.highwater.bench.RowBlock;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The whole {@code highwater filter} process against mawk, on a CSV file. Their outputs must be identical. */
final class FileRace {
    private static final int SYMBOLS = 10_000;
    private static final int ROUNDS = 3;
    private static final String AWK = "NR==1{print;next} !($1 in m)||$2+0>=m[$1]{m[$1]=$2+0;print}";
    private static final DateTimeFormatter ISO_MILLIS = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private FileRace() {}

    static String measure(Effort effort, Path launcher, Path scratch) throws IOException, InterruptedException {
        Path input = scratch.resolve("file.csv");
        Path oneRow = scratch.resolve("row.csv");
        Path expected = scratch.resolve("mawk.csv");
        Path output = scratch.resolve("highwater.csv");
        generate(input, effort.scale(5_000_000) * (effort == Effort.BRIEF ? 10 : 1));
        generate(oneRow, 1);
        List<String> plain = filter(launcher, input);
        List<String> timed = new ArrayList<>(plain);
        timed.addAll(List.of("--time", "ts", "--expiry", "10m"));
        List<List<String>> commands = List.of(List.of("mawk", "-F,", AWK, input.toString()), plain, timed);
        List<Samples> seconds = List.of(new Samples(), new Samples(), new Samples());
        var starting = new Samples();

        // Untimed, so that the launcher has built what it needs.
        run(plain, output);
        for (int round = 0; round < effort.rounds(ROUNDS); round++) {
            for (int i = 0; i < commands.size(); i++) {
                seconds.get(i).add(run(commands.get(i), i == 0 ? expected : output));
                if (i > 0 && Files.mismatch(expected, output) >= 0) {
                    throw new IllegalStateException(commands.get(i) + " and mawk passed different rows");
                }
            }
            starting.add(run(filter(launcher, oneRow), output));
        }
        for (Path file : List.of(input, oneRow, expected, output)) {
            Files.delete(file);
        }
        Samples mawk = seconds.get(0);
        var table = new Table("Command", "Seconds", "Times mawk's speed");
        table.row("mawk", mawk.toString(), "");
        addRow(table, "`highwater filter --key symbol --order seq`", mawk, seconds.get(1));
        addRow(table, "The same with `--time ts --expiry 10m`", mawk, seconds.get(2));
        table.row("`highwater filter` on a file of one row", starting.toString(), "");
        return table.toString();
    }

    private static List<String> filter(Path launcher, Path input) {
        return List.of(launcher.toString(), "filter", input.toString(), "--key", "symbol", "--order", "seq");
    }

    private static void addRow(Table table, String label, Samples mawk, Samples ours) {
        table.row(label, ours.toString(), mawk.over(ours).toString());
    }

    private static double run(List<String> command, Path output) throws IOException, InterruptedException {
        Files.deleteIfExists(output);
        long start = System.nanoTime();
        int exit = new ProcessBuilder(command)
                .redirectOutput(output.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start()
                .waitFor();
        if (exit != 0) {
            throw new IOException(command + " exited with " + exit);
        }
        return (System.nanoTime() - start) / 1e9;
    }

    /** A row a millisecond, so no symbol is silent for ten minutes and the expiry changes no verdict. */
    private static void generate(Path file, int rows) throws IOException {
        Instant open = Instant.parse("2024-03-01T09:30:00Z");
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("symbol,seq,ts,price\n");
            for (int i = 0; i < rows; i++) {
                long pick = RowBlock.scramble(i) >>> 1;
                long dice = RowBlock.scramble(~i) >>> 1;
                out.write("SY" + (SYMBOLS + pick % SYMBOLS) + "," + (dice % 20 == 0 ? i - 2 * SYMBOLS : i) + ",");
                ISO_MILLIS.formatTo(open.plusMillis(i), out);
                out.write("," + (100 + dice / 20 % 900) + "." + (10 + pick / SYMBOLS % 90) + "\n");
            }
        }
    }
}
