package dev.highwater.codecs.internal.parse;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Ranks hexadecimal numbers of any length by value, group by group, as in {@code 16/B374D848}. */
public final class HexOrder extends OrderedBytes {
    // A group is a count and then its digits, in upper case and without leading zeros. A separator is itself.

    private static final String SEPARATORS = "/:-._ ";
    private static final String NOT_HEX = "is not hexadecimal.";

    @Override
    @Nullable
    String write(byte[] text, int from, int to) {
        int at = from;
        while (true) {
            at += to - at > 2 && text[at] == '0' && (text[at + 1] | 0x20) == 'x' ? 2 : 0;
            int end = at;
            while (end < to && Character.digit(text[end], 16) >= 0) {
                end++;
            }
            if (end == at) {
                return NOT_HEX;
            }
            at = afterZeros(text, at, end);
            putCount(end - at);
            for (; at < end; at++) {
                put(Character.toUpperCase(text[at]));
            }
            if (at == to) {
                return null;
            }
            if (SEPARATORS.indexOf(text[at]) < 0) {
                return NOT_HEX;
            }
            put(text[at++]);
        }
    }

    @Override
    public String decode(byte[] encoded) {
        ByteBuffer in = ByteBuffer.wrap(encoded);
        StringBuilder text = new StringBuilder();
        while (in.hasRemaining()) {
            for (int left = getCount(in) + 1; left > 0 && in.hasRemaining(); left--) {
                text.append((char) in.get());
            }
        }
        return text.toString();
    }
}
