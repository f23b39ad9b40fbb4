package dev.highwater.codecs.internal.parse;

import dev.highwater.codecs.internal.bytes.Messages;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Ranks values by their place in a list. The encoding is that place, as a count. */
final class ListedOrder extends OrderedBytes {
    private final List<String> values;
    private final byte[][] texts;
    private final String unlisted;

    ListedOrder(List<String> values) {
        this.values = values;
        this.texts = values.stream()
                .map(value -> value.getBytes(StandardCharsets.UTF_8))
                .toArray(byte[][]::new);
        this.unlisted = "is not in the ranking " + Messages.list(values) + ". Add it to Schema.Builder.rank.";
    }

    @Override
    @Nullable
    String write(byte[] text, int from, int to) {
        for (int place = 0; place < texts.length; place++) {
            if (Arrays.equals(text, from, to, texts[place], 0, texts[place].length)) {
                putCount(place);
                return null;
            }
        }
        return unlisted;
    }

    @Override
    public String decode(byte[] encoded) {
        return values.get(getCount(ByteBuffer.wrap(encoded)));
    }
}
