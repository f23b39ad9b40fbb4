package dev.highwater.kafka.example;

import dev.highwater.Column;
import dev.highwater.Rule;
import dev.highwater.WatermarkPolicy;
import dev.highwater.codecs.JsonMessages;
import dev.highwater.codecs.Schema;
import java.time.Duration;

/** What the two workers share: JSON readings, keyed by device, and the rule for them. */
public final class Devices {
    public static final String INPUT = "readings";
    public static final String PASSED = "readings-in-order";
    public static final String SILENT = "silent-devices";

    public static final Rule RULE = messages()
            .schema()
            .ruleBuilder()
            .orderBy(sequence().ascending())
            .dropTies()
            .watermark(WatermarkPolicy.limitingLag(Duration.ofSeconds(2)))
            .expireAfter(Duration.ofMinutes(1))
            .build();

    public static final Column.OfString DEVICE =
            (Column.OfString) RULE.keyColumns().get(0);

    private Devices() {}

    /** Each thread needs its own. */
    public static JsonMessages messages() {
        return JsonMessages.like(
                "{\"device\": \"a\", \"seq\": 1, \"ts\": 1700000000000}",
                Schema.builder().key("device").order("seq").type("seq", "long").time("ts"));
    }

    private static Column sequence() {
        return messages().schema().orderColumns().get(0);
    }
}
