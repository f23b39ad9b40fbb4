package dev.highwater.bench.run;

import dev.highwater.bench.Contender;
import dev.highwater.bench.Entrant;
import dev.highwater.bench.RowBlock;
import dev.highwater.bench.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Times one contender on one workload, a block to an iteration, so that every contender sees the very same rows. */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class RowsBenchmark {
    @Param("LONGS")
    public Entrant entrant = Entrant.LONGS;

    @Param("hot")
    public String workload = "";

    @Param("FULL")
    public Effort effort = Effort.FULL;

    /** A file for the count of rows passed, which is how it leaves the forked JVM. */
    @Param("passed.txt")
    public String report = "";

    private @Nullable Contender subject;
    private @Nullable RowBlock rows;
    private long passed;

    @Setup(Level.Trial)
    public void open() {
        Workload scaled = effort.scale(Workload.named(workload));
        rows = new RowBlock(scaled, effort.blockRows());
        subject = entrant.create(scaled);
    }

    @Setup(Level.Iteration)
    public void generate() {
        Objects.requireNonNull(rows).next();
    }

    @Benchmark
    public void judge() {
        passed += Objects.requireNonNull(subject).judge(Objects.requireNonNull(rows));
    }

    @TearDown(Level.Trial)
    public void close() throws IOException {
        Objects.requireNonNull(subject).close();
        Files.writeString(Path.of(report), Long.toString(passed));
    }
}
