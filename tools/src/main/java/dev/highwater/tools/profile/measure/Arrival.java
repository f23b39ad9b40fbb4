package dev.highwater.tools.profile.measure;

import dev.highwater.Judge;
import dev.highwater.Keeper;
import dev.highwater.RowView;
import dev.highwater.Verdict;
import dev.highwater.WatermarkPolicy;
import dev.highwater.internal.encoding.Words;
import dev.highwater.tools.feed.Names;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** A row that waits to be measured, with what is known of it before its key is looked up. Reused. */
public final class Arrival {
    public static final long NONE = WatermarkPolicy.NONE;

    private static final int MAX_NAME = 48;

    private final Subject subject;
    private final long lateness;
    private final CRC32C crc = new CRC32C();

    /** Its judge holds this row. */
    final Keeper keeper;

    /** Whether the survey dropped it as {@code LATE} or {@code FUTURE}, before its key could matter. */
    @Nullable
    Verdict screened;

    boolean isLate;
    long keyHash;

    /** Counts from 1, rows that are not judged included. */
    long number;

    long time = NONE;
    long watermark = NONE;

    /** The watermark as it would be with no lateness: the newest event time, or the slowest partition's. */
    long front = NONE;

    /** The least {@code --lateness}, in nanoseconds, at which this row is on time. */
    long behind;

    /** Whether it is dated ahead of the clock, and so is in no figure of lateness or silence. */
    boolean isStray;

    /** The receive time, if the rows have one. */
    long clock = NONE;

    /** Of the record, without its line end. */
    int checksum;

    /** Packed, as the judge compares them. */
    final Words order = new Words();

    Arrival(Subject subject) {
        this.subject = subject;
        keeper = new Keeper(subject.rule());
        lateness = subject.rule().timeUnit().convert(subject.flags().lateness());
    }

    void read(long number, RowView view, Verdict surveyed) {
        Judge judge = keeper.judge();
        judge.read(view);
        this.number = number;
        screened = surveyed == Verdict.LATE || surveyed == Verdict.FUTURE ? surveyed : null;
        isLate = view.isLate();
        keyHash = KeySample.hashOf(judge);
        long[] words = order.resize(judge.orderLength());
        for (int i = 0; i < order.length(); i++) {
            words[i] = judge.orderWord(i);
        }
        isStray = false;
        time = view.eventTime();
        clock = view.clock();
        watermark = view.watermark();
        front = watermark == NONE ? NONE : Math.min(watermark, Long.MAX_VALUE - lateness) + lateness;
    }

    void sum(byte[] record, int offset, int length) {
        int end = offset + length;
        while (end > offset && (record[end - 1] == '\n' || record[end - 1] == '\r')) {
            end--;
        }
        crc.reset();
        crc.update(record, offset, end - offset);
        checksum = (int) crc.getValue();
    }

    /** The key as a report names it. */
    String keyName() {
        return shortened(Names.of(
                subject.schema(), keeper.key(keeper.keyBytes()), subject.rule().keyColumns()));
    }

    /** Cuts out the middle of a long name, since names tend to differ at one end or the other. */
    private static String shortened(String name) {
        if (name.codePointCount(0, name.length()) <= MAX_NAME) {
            return name;
        }
        return name.substring(0, name.offsetByCodePoints(0, MAX_NAME / 2 - 2)) + "..."
                + name.substring(name.offsetByCodePoints(name.length(), 1 - MAX_NAME / 2));
    }
}
