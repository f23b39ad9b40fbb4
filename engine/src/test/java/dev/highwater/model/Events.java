package dev.highwater.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a filter with the newer options reports: a stream in a fixed order, and each key's story, with what may trail. */
public final class Events {
    public record Judged(long id, Verdict verdict, boolean wasHeld, long watermark, List<Object> maximum) {}

    public record Undelivered(long id) {}

    public record Watermark(long value) {}

    public record Loss(List<Object> key, List<Object> session, long first, long last) {}

    public record Ask(List<Object> key, List<Object> session, long first, long last, long attempt) {}

    public record Silent(List<Object> maximum, long since) {}

    public record SilenceEnded(long eventTime) {}

    public record ResumedAt(List<Object> maximum) {}

    public record Ended(List<Object> maximum, boolean forgotten) {}

    private record Dated(Object event, int flushes) {}

    private static final Comparator<Ask> ANY_ORDER =
            Comparator.comparingLong(Ask::attempt).thenComparingLong(Ask::first).thenComparing(Ask::toString);

    public final List<Object> stream = new ArrayList<>();

    private final Map<List<Object>, List<Dated>> stories = new HashMap<>();
    private int flushes;

    /** Holes that are due together are asked for in no set order, so they are put in one. */
    public void add(Object event) {
        int at = stream.size();
        while (event instanceof Ask ask
                && at > 0
                && stream.get(at - 1) instanceof Ask before
                && ANY_ORDER.compare(before, ask) > 0) {
            at--;
        }
        stream.add(at, event);
    }

    public void add(List<Object> key, Object event) {
        add(event);
        addTrailing(key, event);
    }

    /** For a report that need only come before its key's next row, and before the next flush. */
    public void addTrailing(List<Object> key, Object event) {
        stories.computeIfAbsent(key, unused -> new ArrayList<>()).add(new Dated(event, flushes));
    }

    public void endStep() {
        if (!stream.isEmpty() && stream.get(stream.size() - 1) instanceof Ask) {
            stream.add("asked");
        }
    }

    public void flushed() {
        flushes++;
    }

    public List<Object> story(List<Object> key) {
        return stories.getOrDefault(key, List.of()).stream().map(Dated::event).toList();
    }

    public void assertSameAs(Events expected) {
        for (int i = 0; i < Math.max(stream.size(), expected.stream.size()); i++) {
            if (i >= Math.min(stream.size(), expected.stream.size())
                    || !stream.get(i).equals(expected.stream.get(i))) {
                assertThat(around(i)).as("the events around %d", i).isEqualTo(expected.around(i));
            }
        }
        expected.stories.forEach((key, story) -> {
            if (!story.equals(stories.get(key))) {
                assertThat(stories.get(key)).as("the story of %s", key).containsExactlyElementsOf(story);
            }
        });
        assertThat(stories.size()).as("keys with a story").isEqualTo(expected.stories.size());
    }

    private List<Object> around(int index) {
        return stream.subList(Math.max(0, index - 3), Math.min(stream.size(), index + 3));
    }
}
