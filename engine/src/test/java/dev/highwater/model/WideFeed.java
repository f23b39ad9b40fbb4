package dev.highwater.model;

import dev.highwater.Column;
import dev.highwater.model.Step.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A stream with enough live keys to split the table many times. Its keys die, return and meet the key limit. */
public final class WideFeed {
    public final Spec spec = new Spec();

    private final Random random;
    private final boolean text;
    private final int rows;

    public WideFeed(long seed, boolean text) {
        random = new Random(seed);
        this.text = text;
        rows = text ? 50_000 : 90_000;
        spec.keys.add(text ? Column.string("key") : Column.int64("key"));
        spec.orders.add(Column.int64("order").ascending());
        spec.timed = true;
        spec.lag = 50;
        spec.expiry = rows * 7L / 10;
        spec.maxKeys = rows * 55L / 100;
    }

    /** A different key for each number. Some fit their slots, and some spill. */
    static Object key(long number, boolean text) {
        return text
                ? "device-".repeat(1 + (int) (number % 6)) + number
                : number % 50 == 0 ? Long.MIN_VALUE + number : number;
    }

    public List<Step> steps() {
        List<Step> steps = new ArrayList<>();
        for (int id = 0; id < rows; id++) {
            Object key = key(random.nextInt(2 * rows), text);
            Kind kind = random.nextInt(200) == 0 ? Kind.FORGET : Kind.ROW;
            steps.add(new Step(id, kind, List.of(key), List.of(random.nextLong(9)), id - random.nextLong(100), 0, 0));
        }
        steps.add(new Step(rows, Kind.SNAPSHOT, List.of(), List.of(), 0, 0, 0));
        steps.add(new Step(rows + 1, Kind.FLUSH, List.of(), List.of(), 0, 0, 0));
        return steps;
    }
}
