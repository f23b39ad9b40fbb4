package dev.highwater.bench;

import java.util.List;

/** A contender's name and settings, such as {@code engine:batch=64:many}. */
final class Settings {
    private final List<String> parts;

    Settings(String spec) {
        parts = List.of(spec.split(":", -1));
    }

    String name() {
        return parts.get(0);
    }

    boolean has(String flag) {
        return parts.contains(flag);
    }

    int number(String key, int otherwise) {
        return parts.stream()
                .filter(part -> part.startsWith(key + "="))
                .mapToInt(part -> Integer.parseInt(part.substring(key.length() + 1)))
                .findFirst()
                .orElse(otherwise);
    }
}
