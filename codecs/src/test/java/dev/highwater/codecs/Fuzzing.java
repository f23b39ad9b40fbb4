package dev.highwater.codecs;

/** The checks that the fuzz targets share. */
final class Fuzzing {
    private Fuzzing() {}

    static void check(boolean holds, String otherwise) {
        if (!holds) {
            throw new AssertionError(otherwise);
        }
    }

    static void checkMessage(String message) {
        check(message.chars().noneMatch(Character::isISOControl), "a message has a control character");
        check(message.endsWith("."), "a message is not a sentence: " + message);
    }
}
