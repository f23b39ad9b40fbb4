package dev.highwater.bench;

import dev.highwater.Row;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One block of a workload's rows, column by column. {@link #next()} refills it, outside the timed region. */
public final class RowBlock {
    private static final int LONGEST_NAME = 24;
    private static final int LONGEST_SYMBOL = 8;
    private static final int VENUES = 4;
    private static final int JITTER = 1000;

    public final Workload workload;
    public final int count;
    public final long[] times;
    public final long[] orders;

    /** For a workload of long keys. */
    public final long[] keys;

    /** For text: the second key column, and the second order column. */
    final int[] venues;

    final int[] minors;

    private final byte[] nameBytes;
    private final int[] nameStarts;
    final String[] names;
    private final String[] dictionary;
    private final byte[][] encodedDictionary;
    private final double[] zipf;
    private final @Nullable LossyFeed feed;
    private long position;

    public RowBlock(Workload workload, int count) {
        this.workload = workload;
        this.count = count;
        feed = workload.isFeed() ? new LossyFeed(workload) : null;
        int textRows = workload.isText() ? count : 0;
        times = new long[count];
        orders = new long[count];
        keys = new long[count - textRows];
        venues = new int[textRows];
        minors = new int[textRows];
        names = new String[workload.hasSymbols() ? count : textRows];
        nameBytes = new byte[textRows * LONGEST_NAME];
        nameStarts = new int[textRows + 1];
        zipf = new double[workload.isText() ? workload.keys() : 0];
        Arrays.setAll(zipf, rank -> 1.0 / (rank + 1));
        Arrays.parallelPrefix(zipf, Double::sum);
        dictionary = new String[workload.hasSymbols() ? workload.keys() : zipf.length / VENUES];
        Arrays.setAll(dictionary, i -> makeName(i, workload.hasSymbols() ? LONGEST_SYMBOL : LONGEST_NAME));
        encodedDictionary = new byte[dictionary.length][];
        Arrays.setAll(encodedDictionary, i -> dictionary[i].getBytes(StandardCharsets.UTF_8));
    }

    /** The finaliser of SplitMix64: a bijection, so distinct numbers give distinct keys. */
    public static long scramble(long number) {
        long z = (number + 1) * 0x9E37_79B9_7F4A_7C15L;
        z = (z ^ (z >>> 30)) * 0xBF58_476D_1CE4_E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D0_49BB_1331_11EBL;
        return z ^ (z >>> 31);
    }

    /** Moves on to the next block. */
    public RowBlock next() {
        if (feed != null) {
            feed.fill(this);
            return this;
        }
        for (int i = 0; i < count; i++, position++) {
            long pick = scramble(position) >>> 1;
            long dice = scramble(~position) >>> 1;
            long order = dice % 20 == 0 ? position - 2L * workload.keys() : position;
            if (workload.isText()) {
                nextText(i, pick);
                times[i] = position - dice / 20 % JITTER;
                orders[i] = order >> 10;
                minors[i] = (int) order & 1023;
            } else {
                long first = workload.kind() == Workload.Kind.SLIDING ? position / 4 : 0;
                keys[i] = scramble(first + pick % workload.keys());
                times[i] = position;
                orders[i] = order;
                if (workload.hasSymbols()) {
                    names[i] = dictionary[(int) (pick % workload.keys())];
                }
            }
        }
        return this;
    }

    /** A row's name, for a contender that needs a string: decoded afresh, unless the workload shares them. */
    String name(int i) {
        return workload.kind() == Workload.Kind.STRINGS
                ? names[i]
                : new String(nameBytes, nameStarts[i], nameStarts[i + 1] - nameStarts[i], StandardCharsets.UTF_8);
    }

    /** Fills one of our rows, for a workload of long keys. */
    public Row fillLongs(Row row, int i) {
        return row.set(Workload.KEY, keys[i]).set(Workload.ORDER, orders[i]).eventTime(times[i]);
    }

    /** Fills one of our rows, for a workload of symbols. */
    Row fillSymbol(Row row, int i) {
        return row.set(Workload.NAME, names[i]).set(Workload.ORDER, orders[i]).eventTime(times[i]);
    }

    /** Fills one of our rows, for a workload of text keys. */
    Row fillText(Row row, int i) {
        if (workload.kind() == Workload.Kind.STRINGS) {
            row.set(Workload.NAME, names[i]);
        } else {
            row.set(Workload.NAME, nameBytes, nameStarts[i], nameStarts[i + 1] - nameStarts[i]);
        }
        return row.set(Workload.VENUE, venues[i])
                .set(Workload.ORDER, orders[i])
                .set(Workload.MINOR, minors[i])
                .eventTime(times[i]);
    }

    private void nextText(int i, long pick) {
        int found = Arrays.binarySearch(zipf, (double) pick / 0x1p63 * zipf[zipf.length - 1]);
        int rank = Math.min(found < 0 ? ~found : found, zipf.length - 1);
        byte[] name = encodedDictionary[rank % dictionary.length];
        System.arraycopy(name, 0, nameBytes, nameStarts[i], name.length);
        nameStarts[i + 1] = nameStarts[i] + name.length;
        names[i] = dictionary[rank % dictionary.length];
        venues[i] = rank / dictionary.length;
    }

    /** Four or more capital letters, the first four of which spell the number. */
    private static String makeName(int number, int longest) {
        var name = new StringBuilder();
        for (int rest = number; name.length() < 4; rest /= 26) {
            name.append((char) ('A' + rest % 26));
        }
        long length = 4 + (scramble(number) >>> 1) % (longest - 3);
        while (name.length() < length) {
            name.append((char) ('A' + (scramble(31L * number + name.length()) >>> 1) % 26));
        }
        return name.toString();
    }
}
