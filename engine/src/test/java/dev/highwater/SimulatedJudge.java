package dev.highwater;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.Coverage.Event;
import dev.highwater.model.Counts;
import dev.highwater.model.Model;
import dev.highwater.model.RandomFeed;
import dev.highwater.model.Rows;
import dev.highwater.model.Step;
import dev.highwater.model.Transcript.Judged;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One run of the simulation, as the host of a {@link Judge}. The host keeps the states and carries out the commands. It
 * has its watermark, its clock and its count of live keys from the model.
 */
final class SimulatedJudge {
    private final Stretches stretches;
    private final RandomFeed feed;
    private final Coverage coverage;
    private final Counts counts = new Counts();
    private final Map<LongBuffer, long[]> states = new HashMap<>();

    private Model model;
    private Rule rule;
    private Judge judge;
    private Row row;

    SimulatedJudge(Stretches stretches, Coverage coverage) {
        this.stretches = stretches;
        this.coverage = coverage;
        feed = stretches.feed;
        model = new Model(feed.spec);
        open();
    }

    void run() {
        while (stretches.hasNext()) {
            if (feed.isSpent(model.watermark())) {
                play(stretches.rewind());
            }
            stretches.next().forEach(this::play);
            counts.add(model.transcript);
            model.transcript.clear();
            dropTheDead();
            if (feed.random.nextInt(3) == 0) {
                restartUnderAnotherRule();
            }
        }
        coverage.add(Entrance.JUDGE, counts);
    }

    private void play(Step step) {
        model.apply(step);
        switch (step.kind()) {
            case ROW -> judge(step);
            case FORGET -> states.remove(read(step));
            case FORGET_ALL, RESET -> states.clear();
            default -> {}
        }
    }

    private void judge(Step step) {
        List<Object> stream = model.transcript.stream;
        var expected = (Judged) stream.get(stream.size() - 1);
        if (Driver.isTimeForInvalidRow(feed.random)) {
            Driver.refusalOf(() -> judge.read(Driver.fillInPart(rule, row, step)), coverage);
        }
        LongBuffer key = read(step);
        boolean born = expected.verdict() == Verdict.PASS && expected.maximum() == null;
        long liveKeys = model.alive().size() - (born ? 1L : 0L);
        long[] updated = judge.judge(states.get(key), model.watermark(), model.clock(), liveKeys);
        if (judge.verdict() != expected.verdict()
                || judge.wasLate() != expected.late()
                || judge.wasRestart() != expected.restart()
                || (updated != null && judge.deadline(updated) != deadlineOf(expected.key()))) {
            throw new AssertionError("JUDGE, " + feed.spec + ": " + step + " was judged " + judge.verdict() + ", to "
                    + Arrays.toString(updated) + ", and was due as " + expected);
        }
        if (updated != null) {
            states.put(key, updated);
        }
    }

    private LongBuffer read(Step step) {
        judge.read(Rows.fill(rule, row, step));
        LongBuffer key = LongBuffer.allocate(judge.keyLength());
        Arrays.setAll(key.array(), judge::keyWord);
        return key;
    }

    private long deadlineOf(List<Object> key) {
        Long expiry = feed.spec.expiry;
        long seen = model.alive().get(key).seen().longValueExact();
        return expiry == null || seen > Long.MAX_VALUE - expiry ? Long.MAX_VALUE : seen + expiry;
    }

    private void dropTheDead() {
        states.values().removeIf(state -> judge.hasExpired(state, model.watermark()));
        assertThat(states.size()).as("live keys").isEqualTo(model.alive().size());
    }

    private void restartUnderAnotherRule() {
        byte[] header = judge.header();
        feed.changeRule();
        model = model.resumedUnder(feed.spec);
        open();
        judge.requireCompatible(header);
        dropTheDead();
        coverage.add(Event.RESTORES_OF_JUDGES);
        coverage.add(Event.RULE_CHANGES);
    }

    private void open() {
        rule = feed.spec.toRule();
        judge = new Judge(rule);
        row = rule.newRow();
    }
}
