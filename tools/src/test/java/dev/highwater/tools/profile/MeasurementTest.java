package dev.highwater.tools.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.highwater.tools.profile.measure.Spans;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MeasurementTest {
    private static final List<String> VERDICTS =
            List.of("pass", "out_of_order", "duplicate", "late", "future", "full", "invalid", "missing");

    private record Sent(int key, int counter, long time) {}

    private final long seed = Long.getLong("seed", System.nanoTime());
    private final List<Sent> sent = randomRows(new Random(seed));
    private final String feed = Profiles.feed(sent.size(), i -> {
        Sent row = sent.get((int) i);
        return "k" + row.key() + " " + row.counter() + " " + row.time();
    });

    private static List<Sent> randomRows(Random random) {
        return IntStream.range(0, 1500)
                .mapToObj(i -> new Sent(
                        random.nextInt(1 + i % 40),
                        1000 + i / 20 + random.nextInt(4),
                        10L * i - (random.nextInt(5) == 0 ? random.nextInt(900) : 0)))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "--ties drop --expiry 300ms",
                "--lateness 200ms --late drop --expiry 250ms --renew passed",
                "--expiry 400ms --max-keys 12 --reset-fall 3",
                "--partition k --partitions k0,k1 --clock t --idle 100ms --expiry 200ms --late drop",
                "--missing drop --restart-when k=k1 --restart-when n=1040 --expiry 400ms --max-keys 12",
                "--type n=serial16 --order k:desc --max-ahead 1h"
            })
    void verdictsAreThoseOfTheFilter(String more) {
        String flags = (Profiles.RULE + " " + more).strip();
        String input = feed + "k1,oops,5\nk1,5,4000000000000\nk1,," + Profiles.START + "\n";
        List<String> expected = Profiles.verdicts(input, flags);

        String report = Profiles.of(input, flags);

        for (String verdict : VERDICTS) {
            assertThat(Profiles.number(report, "Verdicts", verdict))
                    .as("%s, with -Dseed=%d", verdict, seed)
                    .isEqualTo(expected.stream().filter(verdict::equals).count());
        }
    }

    @ParameterizedTest
    @CsvSource({"99%, 15", "99.9%, 1", "100%, 0"})
    void latenessIsTheLeastThatCoversItsShare(String share, int mayBeLate) {
        for (String rule : List.of(Profiles.RULE, Profiles.RULE + " --partition k")) {
            List<String> cells = Profiles.row(Profiles.of(feed, rule + " --lateness 70ms"), "Lateness", share);
            long millis = Long.parseLong(cells.get(0).replaceAll("\\D", ""));

            assertThat(late(rule, millis))
                    .as("-Dseed=%d", seed)
                    .isEqualTo(Long.parseLong(cells.get(1)))
                    .isLessThanOrEqualTo(mayBeLate);
            if (millis > 0) {
                assertThat(late(rule, millis - 1)).as("-Dseed=%d", seed).isGreaterThan(mayBeLate);
            }
        }
    }

    private long late(String rule, long millis) {
        return Profiles.verdicts(feed, rule + " --late drop --lateness " + millis + "ms").stream()
                .filter("late"::equals)
                .count();
    }

    @Test
    void silenceAndLiveKeysMatchANaiveCount() {
        Map<Integer, Long> seen = new HashMap<>();
        long top = Long.MIN_VALUE;
        long longest = 0;
        long peak = 0;
        long comebacks = 0;
        for (Sent row : sent) {
            top = Math.max(top, row.time());
            long now = top;
            long silence = now - seen.getOrDefault(row.key(), now);
            longest = Math.max(longest, silence);
            comebacks += silence >= 300 ? 1 : 0;
            seen.put(row.key(), now);
            peak = Math.max(
                    peak, seen.values().stream().filter(at -> now - at < 300).count());
        }

        String report = Profiles.of(feed, Profiles.RULE + " --expiry 300ms");

        assertThat(Profiles.row(report, "Silence per key", "100%"))
                .as("-Dseed=%d", seed)
                .startsWith(Spans.words(longest * 1_000_000));
        assertThat(Profiles.number(report, "Live keys", "300ms (given)"))
                .as("-Dseed=%d", seed)
                .isEqualTo(peak);
        assertThat(Profiles.prose(report)).as("-Dseed=%d", seed).contains("came back " + comebacks + " times");
    }

    @Test
    void suggestedLatenessChangesNoVerdict() {
        String flags = Profiles.RULE + " --ties keep";
        String suggested = Profiles.suggested(Profiles.of(feed, flags));

        assertThat(suggested).as("-Dseed=%d", seed).endsWith("--lateness 1s");
        assertThat(Profiles.verdicts(feed, suggested + " --late drop"))
                .as("-Dseed=%d", seed)
                .isEqualTo(Profiles.verdicts(feed, flags));
    }

    @Test
    void suggestedExpiryShowsHowFewKeysItWouldHold() {
        String sessions = Profiles.feed(3000, i -> "s" + i / 3 + " " + i + " " + 100 * i);

        String report = Profiles.of(sessions, Profiles.RULE);

        assertThat(Profiles.number(report, "Live keys", "never")).isEqualTo(1000);
        assertThat(Profiles.number(report, "Live keys", "1s (suggested)")).isEqualTo(4);
        assertThat(Profiles.number(
                        Profiles.of(sessions, Profiles.RULE + " --lateness 14s"), "Live keys", "1s (suggested)"))
                .isBetween(50L, 52L);
    }

    @Test
    void worstKeysComeFirst() {
        String report = Profiles.of("k,n\na,5\nb,5\nc,5\nb,1\nc,2\nc,3\n", "--key k --order n");

        assertThat(Profiles.prose(report)).contains("dropped share c 3 2 66.67% b 2 1 50.00% Live", "Pass --time COL");
    }

    @Test
    void tooManyKeysGiveMarkedEstimatesThatCountABusyKey() {
        // Each small key sends 2, 3, 1. Halfway, one key starts to send every third row, and all but its first fall.
        String many = Profiles.feed(60_000, i -> {
            long small = i < 30_000 ? i : 30_000 + (i - 30_000) * 2 / 3;
            return i >= 30_000 && i % 3 == 0
                    ? "busy " + (1_000_000 - i) + " " + i
                    : "s" + small / 3 + " " + (small + 1) % 3 + " " + i;
        });
        String exact = Profiles.of(many, Profiles.RULE);

        String sampled = Profiles.within(1_200_000, many, Profiles.RULE);

        assertThat(exact).doesNotContain("are estimates");
        assertThat(Profiles.prose(sampled)).contains("60,000 rows, ~", "are estimates", "one key in 8");
        assertThat(Profiles.row(sampled, "Verdicts", "out_of_order").get(0)).startsWith("~");
        assertThat(Profiles.number(sampled, "Verdicts", "out_of_order"))
                .isCloseTo(Profiles.number(exact, "Verdicts", "out_of_order"), withinPercentage(5));
        assertThat(Profiles.number(sampled, "Live keys", "never"))
                .isCloseTo(Profiles.number(exact, "Live keys", "never"), withinPercentage(10));
        assertThat(Profiles.number(sampled, "Worst keys", "busy")).isCloseTo(10_000, withinPercentage(5));
    }
}
