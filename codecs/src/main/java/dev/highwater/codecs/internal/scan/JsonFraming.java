package dev.highwater.codecs.internal.scan;

/** What holds one JSON record, in the words that errors use for it. */
public enum JsonFraming {
    LINE("the line", "on each line"),
    MESSAGE("the message", "in each message");

    public final String subject;
    public final String place;

    JsonFraming(String subject, String place) {
        this.subject = subject;
        this.place = place;
    }
}
