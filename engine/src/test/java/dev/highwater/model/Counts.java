package dev.highwater.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.Counters;
import dev.highwater.Verdict;
import dev.highwater.model.Transcript.Barrier;
import dev.highwater.model.Transcript.Ending;
import dev.highwater.model.Transcript.Judged;
import java.util.Arrays;
import java.util.List;

/** What a filter's counters should show, added up from the model's transcripts since that filter started. */
public final class Counts {
    private static final List<Verdict> VERDICTS = List.of(Verdict.values());

    private final long[] rows = new long[VERDICTS.size()];
    private long lateKept;
    private long restarts;
    private long forgotten;
    private long expired;
    private long resets;

    public void add(Transcript transcript) {
        for (Object item : transcript.stream) {
            if (item instanceof Judged row) {
                rows[VERDICTS.indexOf(row.verdict())]++;
                lateKept += row.late() && row.verdict() != Verdict.LATE ? 1 : 0;
                restarts += row.restart() ? 1 : 0;
            } else if (item == Barrier.RESET) {
                resets++;
            }
        }
        for (List<Ending> endings : transcript.endings.values()) {
            for (Ending ending : endings) {
                forgotten += ending.forgotten() ? 1 : 0;
                expired += ending.forgotten() ? 0 : 1;
            }
        }
    }

    public long rows() {
        return Arrays.stream(rows).sum();
    }

    public long rows(Verdict verdict) {
        return rows[VERDICTS.indexOf(verdict)];
    }

    public long expired() {
        return expired;
    }

    /** The filter must be flushed. */
    public void assertMatch(Counters counters, Model model) {
        for (Verdict verdict : VERDICTS) {
            assertFigure(verdict.name(), counters.rows(verdict), rows(verdict));
        }
        assertFigure("rows", counters.rows(), rows());
        assertFigure("late rows kept", counters.lateKept(), lateKept);
        assertFigure("restarts", counters.restarts(), restarts);
        assertFigure("keys forgotten", counters.keysForgotten(), forgotten);
        assertFigure("keys expired", counters.keysExpired(), expired);
        assertFigure("resets", counters.resets(), resets);
        assertFigure("keys held", counters.keysHeld(), model.alive().size());
        assertFigure("watermark", counters.watermark(), model.watermark());
    }

    private static void assertFigure(String name, long actual, long expected) {
        if (actual != expected) {
            assertThat(actual).as(name).isEqualTo(expected);
        }
    }
}
