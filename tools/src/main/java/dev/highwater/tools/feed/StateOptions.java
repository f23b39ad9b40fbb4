package dev.highwater.tools.feed;

import dev.highwater.tools.io.Failure;
import dev.highwater.tools.io.Outputs;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say which state {@code filter} starts from, and where and when it saves. A picocli mixin. */
public final class StateOptions {
    @Option(
            names = "--state",
            paramLabel = "FILE",
            description = "Start from this state, if it exists, and save to it.")
    private @Nullable Path state;

    @Option(
            names = "--from-state",
            paramLabel = "FILE",
            description = "Start from this state instead, and leave it as it is, so that the run can be repeated.")
    private @Nullable Path from;

    @Option(
            names = "--checkpoint-every",
            paramLabel = "DUR",
            converter = Durations.class,
            description = "Also save --state this often while rows come, each time after flushing them.")
    private @Nullable Duration interval;

    /** Refuses a flag that would do nothing for want of another. */
    public void check() {
        if (interval != null && state == null) {
            throw Failure.usage("--checkpoint-every needs --state FILE, the file to save to.");
        }
    }

    /** Refuses an output for rows that would be lost in a crash, though a checkpoint had counted them. */
    public void checkOutput(String flag, Path name) {
        if (interval != null && Outputs.isCompressed(name)) {
            throw Failure.usage("--checkpoint-every would save the state while " + flag + " " + name
                    + " is unfinished gzip. Append to a plain file, and compress that afterwards.");
        }
        if (interval != null && Outputs.isReplaced(name)) {
            throw Failure.usage("--checkpoint-every would save the state ahead of " + flag + " " + name
                    + ", which is replaced only when the run ends. Append to it instead, with "
                    + (flag.equals("-o") ? ">> " : flag + " /dev/fd/3 3>> ") + name + ".");
        }
    }

    /** Returns null if the run has no state. */
    public @Nullable StateFile open(Outputs outputs) {
        if (state == null) {
            return from == null ? null : StateFile.readOnly(from, outputs);
        }
        return StateFile.lock(state, from, interval, outputs);
    }
}
