package dev.highwater.codecs;

import static dev.highwater.codecs.Rules.decode;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Times of day, dates with no year, and times in several columns or in digits. */
class PartialTimesTest {
    private static Schema.Builder timed() {
        return Schema.builder().order("n").time("t");
    }

    @Test
    void timesOfDayStayWithinOneDay() throws IOException {
        assertThat(decode(timed(), "n,t\n1,9:05\n2,11:59:59.25 PM\n3,00:00:01\n4,25:10:00\n5,9:60\n"))
                .containsExactly(
                        "1@09:05:00",
                        "2@23:59:59.25",
                        "3@00:00:01",
                        "4@01:10:00+1d",
                        "column \"t\": \"9:60\" is not a time of day.");
    }

    @Test
    void rolloverRecoversAnyWalkWhoseStepsAreUnderHalfADay() throws IOException {
        Random random = Inputs.seeded();
        StringBuilder text = new StringBuilder("n\n");
        List<String> walk = new ArrayList<>();
        Instant time = Instant.ofEpochSecond(random.nextInt(86_400));
        for (int i = 0; i < 2000; i++) {
            walk.add(time.toString());
            text.append(LocalTime.ofInstant(time, ZoneOffset.UTC)).append('\n');
            time = time.plusSeconds(random.nextInt(-43_199, 43_201));
        }
        assertThat(decode(Schema.builder().order("n").rollover(), text.toString()))
                .isEqualTo(walk);
    }

    @Test
    void everyYearHasRoomForALeapDay() throws IOException {
        assertThat(decode(timed().timeFormat("t", "MMM d").rollover(), "n,t\n1,Dec 31\n2,Mar 1\n3,Feb 29\n4,Dec 30\n"))
                .containsExactly(
                        "1@0001-12-31T00:00:00Z",
                        "2@0002-03-01T00:00:00Z",
                        "3@0002-02-29T00:00:00Z",
                        "4@0001-12-30T00:00:00Z");
    }

    @Test
    void patternOfOneColumnLeavesTheOthersAlone() throws IOException {
        assertThat(decode(timed().timeFormat("T", "yyyyMMdd"), "n,t\n20240301,20240302\n"))
                .containsExactly("20240301@2024-03-02T00:00:00Z");
    }

    @Test
    void joinedColumnsAreATimeInEveryRole() throws IOException {
        assertThat(decode(Schema.builder().key("d+h").order("d+h"), "d,h\n2024-03-01,9:30\n"))
                .containsExactly("2024-03-01T09:30:00Z|2024-03-01T09:30:00Z");
        for (Schema.Builder columns : List.of(
                Schema.builder().order("d+h"),
                Schema.builder().key("d+h").order("h"),
                Schema.builder().order("d+h").type("d+h", "string"))) {
            assertThatThrownBy(() -> decode(columns, "d,h\n1,9\n"))
                    .isInstanceOf(SchemaException.class)
                    .hasMessageContaining("name each by itself");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"20240301", "202403011430", "240301143000", "20240301143000", "20240301143000123"})
    void digitsThatSpellADateAskForAPatternThatWorks(String value) throws IOException {
        String text = "n,t\n1," + value + "\n";
        String message = catchThrowable(() -> decode(timed(), text)).getMessage();
        assertThat(message).doesNotContain("epochUnit");
        assertThat(decode(timed().timeFormat(message.split("\"", -1)[5]), text).get(0))
                .startsWith("1@2024-03-01T");
    }
}
