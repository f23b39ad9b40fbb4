package dev.highwater.tools.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.Rule;
import dev.highwater.codecs.Cell;
import dev.highwater.codecs.RecordReader;
import dev.highwater.tools.io.Failure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Numbers partitions in the order their names first appear. A known name is found without allocating. */
final class PartitionNames {
    private static final int LIMIT = Rule.MAX_PARTITIONS;
    private static final int MAX_NAME_BYTES = 1024;

    private final List<String> names = new ArrayList<>();
    private final Map<DirectBuffer, Integer> ids = new HashMap<>();
    private final UnsafeBuffer probe = new UnsafeBuffer();

    /** Starts from the names of an earlier run, which keep their numbers. */
    PartitionNames(List<String> known) {
        known.forEach(this::idOf);
    }

    int[] declare(List<String> declared) {
        int[] numbers = declared.stream().mapToInt(this::idOf).distinct().toArray();
        if (names.size() > LIMIT) {
            throw Failure.usage(
                    "--partitions brings the partitions to " + names.size() + "; the limit is " + LIMIT + ".");
        }
        return numbers;
    }

    /** The partition of the reader's current record. A null cell belongs to the partition with the empty name. */
    int idOf(RecordReader reader, int field) {
        Cell cell = reader.cell(field);
        int length = cell.isNull() ? 0 : cell.length();
        probe.wrap(cell.bytes(), length == 0 ? 0 : cell.offset(), length);
        Integer id = ids.get(probe);
        if (id != null) {
            return id;
        }
        if (length > MAX_NAME_BYTES) {
            throw reader.unreadable(
                    field, "is longer than the " + MAX_NAME_BYTES + " bytes that a partition's name may have.");
        }
        if (names.size() == LIMIT) {
            throw reader.unreadable(field, "would be partition " + (LIMIT + 1) + "; --partition allows " + LIMIT + ".");
        }
        return idOf(probe.getStringWithoutLengthUtf8(0, length));
    }

    private int idOf(String name) {
        return ids.computeIfAbsent(new UnsafeBuffer(name.getBytes(UTF_8)), absent -> {
            names.add(name);
            return names.size() - 1;
        });
    }

    List<String> names() {
        return List.copyOf(names);
    }
}
