package dev.highwater.codecs;

import dev.highwater.codecs.internal.bytes.Limits;
import dev.highwater.codecs.internal.bytes.Messages;
import dev.highwater.codecs.internal.parse.Decisions;
import dev.highwater.codecs.internal.parse.Decisions.Topic;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Looks ahead in one input until each column's {@link Guess} is settled, and then rewinds. */
final class Inference {
    /** How many records, of those that are ready, are searched for a fraction of a stated time unit. */
    private static final int RECORDS_SAMPLED = 1000;

    private final RecordReader reader;
    private final Notation options;
    private final Decisions remembered;
    private final Map<Integer, Guess> guesses = new LinkedHashMap<>();
    private final List<Guess> clocks = new ArrayList<>();

    Inference(RecordReader reader, Notation options, Map<String, String> remembered) {
        this.reader = reader;
        this.options = options;
        this.remembered = new Decisions(remembered);
    }

    /** The guess for a column, which all its names share. */
    Guess of(String name) throws IOException {
        int field = reader.field(name);
        Guess guess = guesses.get(field);
        if (guess == null) {
            guess = new Guess(
                    savedName(name, Topic.TYPE, Topic.TIME, Topic.RANKING),
                    field,
                    options,
                    options.newNumberParser(reader, true));
            try {
                guess.recall(remembered);
            } catch (IllegalArgumentException e) {
                throw new SchemaException(
                        "what is remembered of column " + Messages.quote(name) + " is not known to this version.", e);
            }
            guesses.put(field, guess);
        }
        return guess;
    }

    /** The name by which an earlier run knew this column, which a saved state insists on; or else the same name. */
    String savedName(String name, Topic... topics) throws IOException {
        for (String saved : remembered.spellings(name, topics)) {
            if (saved.equals(name) || isSameColumn(saved, name)) {
                return saved;
            }
        }
        return name;
    }

    private boolean isSameColumn(String saved, String name) throws IOException {
        int field = reader.field(name);
        try {
            return reader.field(saved) == field || isEmpty();
        } catch (SchemaException ambiguous) {
            return false;
        }
    }

    /** An empty input has a column for every name, so it cannot tell two spellings apart. */
    private boolean isEmpty() throws IOException {
        reader.startLookingAhead();
        try {
            return reader.header().isEmpty() && !reader.lookAhead(true);
        } finally {
            reader.rewind();
        }
    }

    /** Marks a column whose values the rule takes as event times or as clock readings. */
    void useAsTime(String name) throws IOException {
        Guess guess = of(name);
        guess.useAsTime();
        clocks.add(guess);
    }

    /** Comes after all that the user states. */
    void run() throws IOException {
        for (Guess guess : guesses.values()) {
            if (reader.isJoined(guess.field())) {
                guess.stated().join();
            }
            if (!remembered.asMap().isEmpty()) {
                guess.keepRanking();
            }
        }
        reader.startLookingAhead();
        try {
            while (!unsettled().isEmpty() && reader.lookAhead(true)) {
                see(guesses.values());
            }
            if (!unsettled().isEmpty() && reader.hasLookedTooFar()) {
                throw new SchemaException(Messages.escape(reader.source()) + ": there is no value in the first "
                        + (Limits.MAX_LOOK_AHEAD_BYTES >> 20) + " MiB to show what is in " + Messages.list(unsettled())
                        + ". State its type with Schema.Builder.type, or remove the records that lack a time.");
            }
            for (int i = 0; i < RECORDS_SAMPLED && countsInStatedUnit() && reader.lookAhead(false); i++) {
                see(clocks);
            }
        } finally {
            reader.rewind();
        }
    }

    /** Nanoseconds lose nothing, but span only 584 years; a stated unit keeps the whole range of a long. */
    TimeUnit ruleUnit() {
        TimeUnit own = clocks.isEmpty() ? options.unit() : clocks.get(0).style().epochUnit();
        String before = remembered.unit();
        boolean keepsOwn = own != null && (before == null ? countsInStatedUnit() : before.equals(own.name()));
        return own != null && keepsOwn ? own : TimeUnit.NANOSECONDS;
    }

    boolean isDecided() {
        boolean isDecided = true;
        for (Guess guess : guesses.values()) {
            isDecided &= guess.isDecided();
        }
        return isDecided;
    }

    Decisions decisions() {
        Decisions decisions = new Decisions(Map.of());
        for (Guess guess : guesses.values()) {
            guess.record(decisions);
        }
        if (!clocks.isEmpty() && clocks.get(0).isDecided()) {
            decisions.putUnit(ruleUnit().name());
        }
        return decisions;
    }

    List<String> notes() {
        List<String> notes = new ArrayList<>();
        for (Guess guess : guesses.values()) {
            String assumption = guess.assumption();
            if (assumption != null) {
                notes.add("column " + Messages.quote(guess.name()) + ": " + assumption);
            }
        }
        if (options.rollover()
                && isDecided()
                && guesses.values().stream().noneMatch(guess -> guess.style().rolls())) {
            notes.add(
                    "Schema.Builder.rollover does nothing: no column is read as times of day or as dates with no year.");
        }
        return notes;
    }

    private boolean countsInStatedUnit() {
        boolean all = !clocks.isEmpty();
        for (Guess guess : clocks) {
            all &= guess.countsInStatedUnit();
        }
        return all;
    }

    private List<String> unsettled() {
        List<String> names = new ArrayList<>();
        for (Guess guess : guesses.values()) {
            if (!guess.isSettled()) {
                names.add(guess.name());
            }
        }
        return names;
    }

    private void see(Collection<Guess> learners) {
        try {
            for (Guess guess : learners) {
                guess.see(reader);
            }
        } catch (UnreadableRecordException reportedWhenRead) {
            // A malformed record decides nothing.
        }
    }
}
