package dev.highwater.tools.feed;

import dev.highwater.Snapshot;
import dev.highwater.codecs.internal.parse.Decisions;
import dev.highwater.codecs.internal.parse.Decisions.Topic;
import dev.highwater.tools.io.Failure;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What the command line remembers beside the engine's state, stored as the snapshot's position.
 *
 * @param decisions what was inferred about the columns
 * @param partitions the partitions' names, in the order of their numbers
 */
public record Memo(@Nullable String timeColumn, Map<String, String> decisions, List<String> partitions) {
    // In the encoding of DataOutput:
    //   int "HWCL" | int version | boolean timed, [UTF time column] | int n, n × (UTF, UTF) | int m, m × UTF

    static final Memo EMPTY = new Memo(null, Map.of(), List.of());

    private static final int MAGIC = 0x4857434c;
    private static final int VERSION = 1;

    /** The decisions, and the names that the snapshot's rule has for its columns. */
    public Map<String, String> decisionsFor(Snapshot snapshot) {
        Decisions all = new Decisions(decisions);
        snapshot.keyColumns().forEach(column -> all.put(Topic.KEY, column.name(), ""));
        snapshot.orders().forEach(order -> all.put(Topic.ORDER, order.column().name(), ""));
        return all.asMap();
    }

    byte[] encode() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeInt(MAGIC);
        out.writeInt(VERSION);
        out.writeBoolean(timeColumn != null);
        if (timeColumn != null) {
            out.writeUTF(timeColumn);
        }
        out.writeInt(decisions.size());
        for (Map.Entry<String, String> decision : new TreeMap<>(decisions).entrySet()) {
            out.writeUTF(decision.getKey());
            out.writeUTF(decision.getValue());
        }
        out.writeInt(partitions.size());
        for (String partition : partitions) {
            out.writeUTF(partition);
        }
        return bytes.toByteArray();
    }

    /** Returns null if the position is not the command line's. */
    public static @Nullable Memo decode(Path file, byte[] position) {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(position));
        try {
            if (position.length < Integer.BYTES || in.readInt() != MAGIC) {
                return null;
            }
            int version = in.readInt();
            if (version != VERSION) {
                throw Failure.of(file + " is a version " + version + " state, and this release reads version " + VERSION
                        + ". Use the newer release that wrote it.");
            }
            String timeColumn = in.readBoolean() ? in.readUTF() : null;
            Map<String, String> decisions = new TreeMap<>();
            for (int left = in.readInt(); left > 0; left--) {
                decisions.put(in.readUTF(), in.readUTF());
            }
            List<String> partitions = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                partitions.add(in.readUTF());
            }
            return new Memo(timeColumn, decisions, partitions);
        } catch (IOException e) {
            throw Failure.of(file + " is corrupt: its column types cannot be read. Name another state file.");
        }
    }
}
