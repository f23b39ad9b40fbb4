package dev.highwater;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** An option that {@link Rule#options} left out would be silently ignored by the adapters. */
class OptionNamesTest {
    private static final Duration SECOND = Duration.ofSeconds(1);

    @Test
    void everyMethodOfTheBuilderIsNamedOnceItIsUsed() {
        Stream<Rule.Builder> usingEveryOption = Stream.of(
                least().keyBy(Column.int64("key"))
                        .timeUnit(TimeUnit.MICROSECONDS)
                        .expireAfter(SECOND)
                        .watermark(WatermarkPolicy.limitingLag(SECOND))
                        .dropLateRows()
                        .dropTies()
                        .renewOnPassOnly()
                        .resetFall(1)
                        .maxKeys(1)
                        .partitions()
                        .idleAfter(SECOND)
                        .maxAhead(SECOND)
                        .clockInRows()
                        .expireOnKeyTime()
                        .maxJump(1)
                        .silentAfter(SECOND.dividedBy(2))
                        .reportLosses()
                        .sortByEventTime(),
                least().waitForGaps()
                        .firstSequence(1)
                        .askForGaps(SECOND, SECOND)
                        .stallOnLoss()
                        .awaitResume()
                        .maxHeld(1, 1));

        assertThat(usingEveryOption.flatMap(rule -> rule.build().options().stream()))
                .hasSameElementsAs(Stream.of(Rule.Builder.class.getMethods())
                        .filter(method -> method.getReturnType() == Rule.Builder.class)
                        .map(Method::getName)
                        .toList());
    }

    @Test
    void optionThatIsNotSetIsNotNamed() {
        assertThat(least().build().options()).containsExactly("orderBy");
    }

    private static Rule.Builder least() {
        return Rule.builder().orderBy(Column.int64("sequence").ascending());
    }
}
