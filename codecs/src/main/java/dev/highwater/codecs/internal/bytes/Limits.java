package dev.highwater.codecs.internal.bytes;

/** The bounds that keep a reader's memory independent of its input. */
public final class Limits {
    /** The longest record, line end included, after decompression and conversion from UTF-16. */
    public static final int MAX_RECORD_BYTES = 4 << 20;

    /** The most cells in a CSV record. */
    public static final int MAX_COLUMNS = 16_384;

    /** The deepest nesting of objects and arrays in a JSON record. */
    public static final int MAX_JSON_DEPTH = 128;

    /** How far a reader looks for a header, a JSON field or a column's first value. */
    public static final int MAX_LOOK_AHEAD_BYTES = 4 << 20;

    /** The most characters in a number. */
    public static final int MAX_NUMBER_LENGTH = 1000;

    private Limits() {}
}
