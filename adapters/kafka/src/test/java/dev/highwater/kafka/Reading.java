package dev.highwater.kafka;

import dev.highwater.Column;
import dev.highwater.Row;
import dev.highwater.Rule;
import dev.highwater.WatermarkPolicy;
import java.time.Duration;

/** The tests' record. */
record Reading(String device, long sequence, long time) {
    static final Column.OfString DEVICE = Column.string("device");
    static final Column.OfLong SEQUENCE = Column.int64("seq");

    /** Makes no key, as it is late, but its clock reading expires every other. */
    static final Reading END = new Reading("end", 0, 0);

    static final Rule ENDED_BY_A_LATE_ROW = rule().expireAfter(Duration.ofMillis(100))
            .watermark(WatermarkPolicy.realTimeLag(Duration.ZERO))
            .clockInRows()
            .dropLateRows()
            .build();

    static Rule.Builder rule() {
        return Rule.builder().keyBy(DEVICE).orderBy(SEQUENCE.ascending());
    }

    static Rule expiring(long millis) {
        return rule().expireAfter(Duration.ofMillis(millis)).build();
    }

    static Reading parse(String text) {
        String[] parts = text.split(" ", -1);
        return new Reading(parts[0], Long.parseLong(parts[1]), Long.parseLong(parts[2]));
    }

    /** The partition and the clock follow from the rest. */
    Row fill(Row row) {
        if (row.rule().isPartitioned()) {
            row.partition(device.hashCode() & 1);
        }
        if (row.rule().hasClockInRows()) {
            row.clock(time - sequence % 3);
        }
        if (!row.rule().orders().isEmpty()) {
            row.set(SEQUENCE, sequence);
        }
        return row.set(DEVICE, device).eventTime(time);
    }

    void fillToEnd(Row row) {
        fill(row).clock(equals(END) ? 1_000_000 : time - 30);
    }

    String json() {
        return "{\"device\":\"%s\",\"seq\":%d,\"ts\":%d}".formatted(device, sequence, time);
    }

    @Override
    public String toString() {
        return device + " " + sequence + " " + time;
    }
}
