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

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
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

    @Test
    void listenersRowIsReadAsTheRowItselfWouldBe() {
        read(5);
        long[] state = judge.judge(null, 0, 0);
        Rule other = Rule.builder()
                .keyBy(KEY)
                .orderBy(SEQUENCE.ascending(), SYMBOL.ascending())
                .expireAfter(ms(99))
                .clockInRows()
                .build();
        Judge second = new Judge(rule);
        List<Object> seen = new ArrayList<>();
        Listener listener = (view, verdict) -> {
            second.read(view);
            seen.add(view.clock());
            seen.add(IntStream.range(0, second.orderLength())
                    .mapToLong(second::orderWord)
                    .toArray());
            seen.add(second.judge(null, 0, 0));
        };

        try (Engine engine = Engine.builder(other).start(listener)) {
            engine.newPublisher()
                    .publish(other.newRow()
                            .set(KEY, 1)
                            .set(SEQUENCE, 5)
                            .set(SYMBOL, "a name of three words")
                            .eventTime(0)
                            .clock(7));
        }

        assertThat(seen).containsExactly(7L, Arrays.copyOfRange(state, 1, state.length), state);
    }

    @Test
    void listenersRowOutlastsItsCallback() {
        Rule plain = Rules.byNumber().build();
        List<Judge> judges = new ArrayList<>();
        Listener listener = (view, verdict) -> {
            judges.add(new Judge(plain));
            judges.get(judges.size() - 1).read(view);
        };
        try (OrderFilter filter = OrderFilter.builder(plain).listener(listener).build()) {
            filter.offer(1, 5, 0);
            filter.offer(2, 6, 0);
        }

        assertThat(judges).extracting(each -> each.orderWord(0)).containsExactly(5L, 6L);
    }

    @Test
    void strayRowNeitherBeginsALifeNorRenewsIt() {
        Rule limited = Rules.byNumber().maxJump(10).build();
        Judge strict = new Judge(limited);
        List<String> seen = new ArrayList<>();
        long[] state = null;
        for (long sequence : new long[] {5, 4, 99}) {
            strict.read(limited.newRow().set(KEY, 1).set(SEQUENCE, sequence));
            state = strict.judge(state, 0, 0);
            seen.add(strict.wasFirst() + " " + strict.wasRenewal());
        }

        assertThat(seen).containsExactly("true true", "false true", "false false");
    }

    @Test
    void listenersRowOfOtherColumnsIsRefused() {
        read(5);
        Listener listener = (view, verdict) -> {
            assertThat(view.clock()).isEqualTo(WatermarkPolicy.NONE);
            judge.read(view);
        };
        try (OrderFilter filter =
                OrderFilter.builder(Rules.byNumber().build()).listener(listener).build()) {
            assertThatExceptionOfType(InvalidRowException.class)
                    .isThrownBy(() -> filter.offer(1, 5, 0))
                    .withMessageContaining("differs");
        }
        assertThatIllegalStateException().isThrownBy(judge::orderLength);
    }

    private void read(long sequence) {
        judge.read(row.set(KEY, 1)
                .set(SEQUENCE, sequence)
                .set(SYMBOL, "a name of three words")
                .eventTime(0));
    }
}
