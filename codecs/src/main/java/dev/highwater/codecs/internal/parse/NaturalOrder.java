package dev.highwater.codecs.internal.parse;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Ranks text by code point, but each run of digits by its value. Leading zeros only break ties. */
public final class NaturalOrder extends OrderedBytes {
    //   a byte below '0'   that byte plus one, which leaves END free
    //   a run of digits    NUMBER | count | the digits without leading zeros
    //   any other byte     itself
    // If some run has leading zeros, END follows, and then each run's count of them.

    private static final int END = 0;
    private static final int NUMBER = '1';

    @Override
    @Nullable
    String write(byte[] text, int from, int to) {
        boolean hasZeros = false;
        int at = from;
        while (at < to) {
            int end = afterDigits(text, at, to);
            if (end == at) {
                int value = text[at++] & 0xFF;
                put(value < '0' ? value + 1 : value);
            } else {
                int first = afterZeros(text, at, end);
                hasZeros |= first > at;
                put(NUMBER);
                putCount(end - first);
                for (at = first; at < end; at++) {
                    put(text[at]);
                }
            }
        }
        if (hasZeros) {
            writeZeros(text, from, to);
        }
        return null;
    }

    private void writeZeros(byte[] text, int from, int to) {
        put(END);
        int at = from;
        while (at < to) {
            int end = afterDigits(text, at, to);
            if (end > at) {
                putCount(afterZeros(text, at, end) - at);
            }
            at = end + 1;
        }
    }

    @Override
    public String decode(byte[] encoded) {
        ByteBuffer in = ByteBuffer.wrap(encoded);
        ByteArrayOutputStream bare = new ByteArrayOutputStream();
        List<Integer> runs = new ArrayList<>();
        for (int value = next(in); value != END; value = next(in)) {
            if (value == NUMBER) {
                runs.add(bare.size());
                for (int left = getCount(in); left > 0; left--) {
                    bare.write(in.get());
                }
            } else {
                bare.write(value < NUMBER ? value - 1 : value);
            }
        }
        byte[] bytes = bare.toByteArray();
        StringBuilder text = new StringBuilder();
        int copied = 0;
        for (int run : runs) {
            text.append(new String(bytes, copied, run - copied, StandardCharsets.UTF_8));
            text.append("0".repeat(in.hasRemaining() ? getCount(in) : 0));
            copied = run;
        }
        return text + new String(bytes, copied, bytes.length - copied, StandardCharsets.UTF_8);
    }

    private static int next(ByteBuffer in) {
        return in.hasRemaining() ? in.get() & 0xFF : END;
    }

    private static int afterDigits(byte[] text, int from, int to) {
        int at = from;
        while (at < to && text[at] >= '0' && text[at] <= '9') {
            at++;
        }
        return at;
    }
}
