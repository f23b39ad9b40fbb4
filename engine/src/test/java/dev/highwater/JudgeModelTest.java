package dev.highwater;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.model.Model;
import dev.highwater.model.RandomFeed;
import dev.highwater.model.Rows;
import dev.highwater.model.Seeds;
import dev.highwater.model.Step;
import dev.highwater.model.Transcript.Judged;
import java.math.BigInteger;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JudgeModelTest {
    @Test
    void judgeFollowsTheModelGivenItsWatermarkAndClock() {
        Seeds.check(300, seed -> {
            var feed = new RandomFeed(seed);
            feed.spec.maxKeys = null;
            Rule rule = feed.spec.toRule();
            var judge = new Judge(rule);
            var model = new Model(feed.spec);
            Map<LongBuffer, long[]> states = new HashMap<>();
            Row row = rule.newRow();
            for (Step step : feed.rows(200)) {
                model.apply(step);
                List<Object> stream = model.transcript.stream;
                var expected = (Judged) stream.get(stream.size() - 1);

                judge.read(Rows.fill(rule, row, step));
                LongBuffer key = LongBuffer.allocate(judge.keyLength());
                Arrays.setAll(key.array(), judge::keyWord);
                assertThat(judge.isFuture(model.clock())).isEqualTo(expected.verdict() == Verdict.FUTURE);
                long[] updated = judge.judge(states.get(key), model.watermark(), model.clock());
                Verdict verdict = judge.verdict();

                assertThat(List.of(verdict, judge.wasLate(), judge.wasRestart()))
                        .isEqualTo(List.of(expected.verdict(), expected.late(), expected.restart()));
                assertThat(updated == null).isEqualTo(verdict == Verdict.LATE || verdict == Verdict.FUTURE);
                if (updated != null) {
                    states.put(key, updated);
                    assertThat(judge.deadline(updated))
                            .isEqualTo(deadline(model.alive().get(expected.key()), feed.spec.expiry));
                }
            }
            states.values().removeIf(state -> judge.hasExpired(state, model.watermark()));
            assertThat(states).hasSameSizeAs(model.alive());
        });
    }

    private static long deadline(Model.Life life, Long expiry) {
        BigInteger end = BigInteger.valueOf(Long.MAX_VALUE);
        return (expiry == null
                        ? end
                        : life.seen().add(BigInteger.valueOf(expiry)).min(end))
                .longValueExact();
    }
}
