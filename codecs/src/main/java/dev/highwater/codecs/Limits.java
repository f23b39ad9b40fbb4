package dev.highwater.codecs;

/** The bounds that keep a reader's memory independent of its input. */
final class Limits {
    /** The longest record, line end included, after decompression and conversion from UTF-16. */
    static final int MAX_RECORD_BYTES = 4 << 20;

    /** The most cells in a CSV record. */
    static final int MAX_COLUMNS = 16_384;

    /** The deepest nesting of objects and arrays in a JSON record. */
    static final int MAX_JSON_DEPTH = 128;

    /** How far a reader looks for a header, a JSON field or a column's first value. */
    static final int MAX_LOOK_AHEAD_BYTES = 4 << 20;

    /** The most characters in a number. */
    static final int MAX_NUMBER_LENGTH = 1000;

    private Limits() {}
}
