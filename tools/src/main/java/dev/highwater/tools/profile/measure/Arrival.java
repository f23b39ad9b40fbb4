package dev.highwater.tools.profile.measure;

import static java.util.Objects.requireNonNull;

import dev.highwater.Judge;
import dev.highwater.RowView;
import dev.highwater.WatermarkPolicy;
import dev.highwater.internal.encoding.Words;
import dev.highwater.tools.feed.Names;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** The row in hand, with what is measured of it before its key is looked up. Reused from row to row. */
public final class Arrival {
    public static final long NONE = WatermarkPolicy.NONE;

    private static final int MAX_NAME = 48;

    private final Subject subject;
    private final long lateness;
    private final CRC32C crc = new CRC32C();
    private @Nullable RowView view;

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
        lateness = subject.rule().timeUnit().convert(subject.flags().lateness());
    }

    /** Takes the next row, which the judge has read. */
    void read(RowView view, Judge judge) {
        this.view = view;
        number++;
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
        return shortened(
                Names.of(subject.schema(), requireNonNull(view), subject.rule().keyColumns()));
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
