package dev.highwater.tools;

import dev.highwater.RowView;
import dev.highwater.Verdict;
import dev.highwater.codecs.UnreadableRecordException;
import dev.highwater.tools.feed.InputStyle;
import dev.highwater.tools.feed.Report;
import dev.highwater.tools.io.Failure;
import dev.highwater.tools.io.Output;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Copies each record, unchanged, to the output for its verdict. */
final class VerdictRouter implements Report {
    private final Pile passed;
    private final @Nullable Pile dropped;
    private final @Nullable Pile rejected;
    private final Runnable flush;
    private @Nullable String firstRejection;

    VerdictRouter(Output passed, @Nullable Output dropped, @Nullable Output rejected, Runnable flush) {
        this.passed = new Pile(passed);
        this.dropped = dropped == null ? null : new Pile(dropped);
        this.rejected = rejected == null ? null : new Pile(rejected);
        this.flush = flush;
    }

    @Override
    public void onStyle(InputStyle style) {
        Stream.of(passed, dropped, rejected).filter(Objects::nonNull).forEach(pile -> pile.start(style));
    }

    @Override
    public void onRow(long number, RowView row, Verdict verdict, byte[] bytes, int offset, int length) {
        Pile pile = verdict == Verdict.PASS ? passed : dropped;
        if (pile != null) {
            pile.add(bytes, offset, length);
        }
    }

    @Override
    public void onMissing(long number, byte[] record, boolean passes) {
        Pile pile = passes ? passed : dropped;
        if (pile != null) {
            pile.add(record, 0, record.length);
        }
    }

    @Override
    public void onUnreadable(long number, UnreadableRecordException why, byte[] record) {
        if (rejected == null) {
            flush.run();
            throw Failure.of(why.getMessage() + " Fix the row, or pass --rejected FILE to set such rows aside.");
        }
        rejected.add(record, 0, record.length);
        if (firstRejection == null) {
            firstRejection = why.getMessage();
        }
    }

    /** Why the first rejected row could not be read; null if there was none. */
    @Nullable
    String firstRejection() {
        return firstRejection;
    }

    @Override
    public void onBlank(byte[] line) {
        passed.add(line, 0, line.length);
    }

    @Override
    public void onPause() {
        flush.run();
    }

    /** An output of records, which supplies a line end where one file's last line would run into the next file. */
    private static final class Pile {
        private final Output output;
        private byte[] lineEnd = {};
        private boolean midLine;

        Pile(Output output) {
            this.output = output;
        }

        void start(InputStyle style) {
            output.encodeWith(style.encoder());
            lineEnd = style.lineEnd();
            add(style.preamble(), 0, style.preamble().length);
            midLine &= !style.header().isEmpty(); // A lone byte-order mark is not a line.
        }

        void add(byte[] bytes, int offset, int length) {
            if (midLine) {
                output.write(lineEnd);
            }
            output.write(bytes, offset, length);
            midLine = length > 0 && bytes[offset + length - 1] != '\n' && bytes[offset + length - 1] != '\r';
        }
    }
}
