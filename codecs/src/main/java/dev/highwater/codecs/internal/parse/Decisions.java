package dev.highwater.codecs.internal.parse;

import dev.highwater.codecs.internal.scan.ColumnNames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one run leaves for the next about how to read its columns. Getters refuse text that they do not know. */
public final class Decisions {
    // Saved states hold this map. A release ignores a key that it does not know, so whatever changes how values rank
    // also shows in a value of TYPE or TIME, where it is refused.

    /** What an entry is about. Its key is this prefix and a column's name. */
    public enum Topic {
        KEY("key:"),
        ORDER("order:"),
        TYPE("type:"),
        TIME("time:"),
        RANKING("ranking:"),
        LAST_SECOND("last:");

        private final String prefix;

        Topic(String prefix) {
            this.prefix = prefix;
        }
    }

    private static final String UNIT = "unit";

    private final Map<String, String> entries;

    public Decisions(Map<String, String> entries) {
        this.entries = new LinkedHashMap<>(entries);
    }

    public Map<String, String> asMap() {
        return Collections.unmodifiableMap(entries);
    }

    /** The names on record that could be this one's: itself if it is there, or else its other spellings. */
    public List<String> spellings(String name, Topic... topics) {
        return ColumnNames.matches(name, names(topics));
    }

    public List<String> names(Topic... topics) {
        List<String> names = new ArrayList<>();
        for (Topic topic : topics) {
            for (String key : entries.keySet()) {
                if (key.startsWith(topic.prefix)) {
                    names.add(key.substring(topic.prefix.length()));
                }
            }
        }
        return names;
    }

    public @Nullable String get(Topic topic, String name) {
        return entries.get(topic.prefix + name);
    }

    public void put(Topic topic, String name, String value) {
        entries.put(topic.prefix + name, value);
    }

    public void put(String name, Ranking ranking) {
        put(Topic.RANKING, name, ranking.encode());
    }

    public @Nullable Ranking ranking(String name) {
        String encoded = get(Topic.RANKING, name);
        return encoded == null ? null : Ranking.decode(encoded);
    }

    public @Nullable TimeStyle style(String name) {
        String encoded = get(Topic.TIME, name);
        return encoded == null ? null : TimeStyle.decode(encoded);
    }

    public long lastSecond(String name) {
        String second = get(Topic.LAST_SECOND, name);
        return second == null ? Rollover.NONE : Long.parseLong(second);
    }

    public void putLastSecond(String name, long second) {
        if (second != Rollover.NONE) {
            put(Topic.LAST_SECOND, name, Long.toString(second));
        }
    }

    /** The name of the rule's time unit. */
    public @Nullable String unit() {
        return entries.get(UNIT);
    }

    public void putUnit(String unit) {
        entries.put(UNIT, unit);
    }
}
