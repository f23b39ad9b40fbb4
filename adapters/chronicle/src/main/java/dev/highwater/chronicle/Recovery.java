package dev.highwater.chronicle;

import dev.highwater.internal.format.FileAccess;
import java.io.IOException;
import java.nio.file.Path;

/** Builds a new map from an old one and the last change in its redo log. The old files are only read. */
final class Recovery {
    private static final System.Logger LOGGER = System.getLogger(ChronicleStore.class.getName());

    private Recovery() {}

    /** The new map has the given size, doubled as often as the keys need. */
    static KeyMap rebuild(Path from, Change last, Path to, MapSize size) throws IOException {
        for (MapSize attempt = size; ; attempt = attempt.doubled()) {
            var keys = new KeyMap(to, attempt);
            boolean complete = false;
            try {
                FileAccess.copy(from, to);
                StoreDirectory.keepWritable(to);
                complete = copy(from, last, keys);
                if (complete) {
                    return keys;
                }
            } finally {
                if (!complete) {
                    keys.close();
                }
            }
        }
    }

    /** Whether the change is a put that left no trace in the map, which therefore holds the state before it. */
    static boolean missedTheMap(Path map, Change last) throws IOException {
        try (var reader = new MapReader(map)) {
            return last.kind() == Change.PUT
                    && reader.forEach((key, value) -> !(key.equals(last.key()) && value.equals(last.value())))
                    && reader.unreadable() == 0;
        }
    }

    /** Returns false if the keys do not fit. */
    private static boolean copy(Path from, Change last, KeyMap keys) throws IOException {
        try (var reader = new MapReader(from)) {
            if (!reader.forEach((key, value) -> last.supersedes(key) || keys.put(key, value))) {
                return false;
            }
            if (last.kind() == Change.PUT && !keys.put(last.key(), last.value())) {
                return false;
            }
            audit(from, last, keys.count(), reader.unreadable());
            return true;
        }
    }

    /** A closed store must be whole. A kill tears one entry at most, which the log holds. A power cut may tear more. */
    private static void audit(Path from, Change last, long count, long unreadable) throws Refusal {
        if (last.kind() == Change.CLOSE) {
            long expected = last.value().getLong(0);
            if (count != expected) {
                throw Refusal.damaged(
                        from.getFileName() + " was closed with " + expected + " keys, and " + count + " can be read");
            }
        } else if (unreadable > (last.kind() == Change.PUT ? 1 : 0)) {
            LOGGER.log(
                    System.Logger.Level.WARNING,
                    from + " has " + unreadable + " torn entries, as after a power cut. Their keys are forgotten.");
        }
    }
}
