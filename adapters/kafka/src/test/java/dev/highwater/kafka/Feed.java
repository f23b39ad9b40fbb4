package dev.highwater.kafka;

import dev.highwater.Rule;
import dev.highwater.WatermarkPolicy;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** Seeded readings with stragglers, copies and restarts, from devices that fall quiet and return; and rules for them. */
final class Feed {
    final Random random;

    private final int devices;
    private final Map<String, Long> counters = new HashMap<>();
    private long now;

    /** Time moves by about ten a reading. */
    Feed(long seed, int devices, long start) {
        random = new Random(seed * 0x9E37_79B9_7F4A_7C15L);
        this.devices = devices;
        now = start;
    }

    Reading next() {
        now += random.nextInt(20);
        int number = random.nextInt(1 + random.nextInt(devices));
        String device = (number % 5 == 0 ? "a-device-whose-name-is-too-long-for-a-slot-" : "d") + number;
        int dice = random.nextInt(100);
        long counter = dice == 0 ? 0 : counters.getOrDefault(device, 20L) + (dice < 30 ? 0 : dice < 90 ? 1 : dice - 88);
        counters.put(device, counter);
        return new Reading(device, dice < 20 ? Math.max(0, counter - dice / 4) : counter, now - random.nextInt(30));
    }

    List<Reading> take(int count) {
        return Stream.generate(this::next).limit(count).toList();
    }

    /** Any mix of the options that both designs have. */
    Rule rule() {
        Rule.Builder rule = Rule.builder().keyBy(Reading.DEVICE);
        if (random.nextInt(8) == 0) {
            rule.dropTies();
        } else {
            rule.orderBy(Reading.SEQUENCE.ascending());
            maybe(rule::dropTies);
            maybe(() -> rule.resetFall(10));
            maybe(() -> rule.maxJump(5));
            maybe(() -> {
                rule.reportLosses();
                maybe(() -> rule.firstSequence(15));
            });
        }
        if (random.nextInt(10) == 0) {
            return rule.build();
        }
        Duration silence = millis(200);
        maybe(() -> rule.silentAfter(silence));
        if (random.nextInt(10) > 0) {
            rule.expireAfter(silence.plus(millis(200)));
            maybe(rule::expireOnKeyTime);
        }
        maybe(rule::dropLateRows);
        maybe(rule::renewOnPassOnly);
        maybe(() -> rule.watermark(WatermarkPolicy.limitingLag(millis(30))));
        maybe(() -> rule.partitions(0, 1));
        maybe(() -> {
            rule.clockInRows();
            maybe(() -> rule.watermark(WatermarkPolicy.lagAndLull(millis(30), millis(10))));
            maybe(() -> rule.idleAfter(millis(50)));
            maybe(() -> rule.maxAhead(millis(1)));
        });
        return rule.build();
    }

    private Duration millis(int most) {
        return Duration.ofMillis(1 + random.nextInt(most));
    }

    private void maybe(Runnable option) {
        if (random.nextInt(3) == 0) {
            option.run();
        }
    }
}
