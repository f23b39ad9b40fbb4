package dev.highwater;

import static dev.highwater.Rules.KEY;
import static dev.highwater.Rules.SEQUENCE;
import static dev.highwater.Rules.SYMBOL;
import static dev.highwater.Rules.ms;
import static dev.highwater.Verdict.FULL;
import static dev.highwater.Verdict.PASS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.Arrays;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class JudgeTest {
    private final Rule rule = Rule.builder()
            .keyBy(KEY)
            .orderBy(SEQUENCE.ascending(), SYMBOL.ascending())
            .expireAfter(ms(10))
            .maxKeys(2)
            .build();
    private final Row row = rule.newRow();
    private final Judge judge = new Judge(rule);

    @Test
    void stateOfAnyOtherLengthIsRefused() {
        read(5);
        long[] whole = judge.judge(null, 0, 0);
        for (int length = 0; length <= whole.length + 1; length++) {
            if (length != whole.length) {
                long[] damaged = Arrays.copyOf(whole, length);
                List<ThrowingCallable> calls = List.of(
                        () -> judge.judge(damaged, 0, 0),
                        () -> judge.hasExpired(damaged, 0),
                        () -> judge.deadline(damaged));
                assertThat(calls)
                        .allSatisfy(call -> assertThatExceptionOfType(StateException.class)
                                .isThrownBy(call)
                                .withMessageContaining("damaged"));
                assertThatIllegalStateException().isThrownBy(judge::verdict);
            }
        }
    }

    @Test
    void refusedReadLeavesNoRowToJudge() {
        read(5);
        judge.judge(null, 0, 0);
        assertThatExceptionOfType(InvalidRowException.class).isThrownBy(() -> judge.read(row.set(KEY, 1)));

        assertThatIllegalStateException().isThrownBy(() -> judge.judge(null, 0, 0));
        assertThatIllegalStateException().isThrownBy(judge::keyLength);
        assertThatIllegalStateException().isThrownBy(judge::verdict);
    }

    @Test
    void keyLimitRefusesANewLifeAndNoOther() {
        read(5);
        long[] state = judge.judge(null, 0, 0, 1);
        assertThat(judge.verdict()).isEqualTo(PASS);

        assertThat(judge.judge(null, 0, 0, 2)).isNull();
        assertThat(judge.verdict()).isEqualTo(FULL);

        assertThat(judge.judge(state, 10, 0, 2)).isNull();
        assertThat(judge.verdict()).isEqualTo(FULL);

        assertThat(judge.judge(state, 9, 0, 2)).isNotNull();
        assertThat(judge.verdict()).isEqualTo(PASS);
    }

    private void read(long sequence) {
        judge.read(row.set(KEY, 1)
                .set(SEQUENCE, sequence)
                .set(SYMBOL, "a name of three words")
                .eventTime(0));
    }
}
