package dev.highwater;

import dev.highwater.model.EventLog;
import dev.highwater.model.Events;
import dev.highwater.model.HoldingFeed;
import dev.highwater.model.HoldingFeed.Mode;
import dev.highwater.model.HoldingModel;
import dev.highwater.model.Rows;
import dev.highwater.model.Seeds;
import dev.highwater.model.Spec;
import dev.highwater.model.Step;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** The options that hold nothing, through a host's state and timers, against the naive model. */
class KeeperModelTest {
    @Test
    void hostAgreesWithTheModel() {
        Seeds.check(200, seed -> {
            var feed = new HoldingFeed(seed, Mode.HOLDS_NOTHING);
            feed.spec.maxKeys = null;
            var model = new HoldingModel(feed.spec);
            var host = new Host(feed.spec);
            for (Step step : feed.rows(200)) {
                model.apply(step);
                host.offer(step);
                if (feed.random.nextInt(10) == 0) {
                    host.fireTimers();
                    model.events.flushed();
                }
            }
            host.fireTimers();

            host.log.events.assertSameAs(model.events);
        });
    }

    private static final class Host {
        final EventLog log;

        private final Map<List<Object>, Place> places = new HashMap<>();
        private final Rule rule;
        private final Keeper keeper;
        private final Timekeeper time;

        Host(Spec spec) {
            log = new EventLog(spec, List.of());
            rule = spec.toRule();
            keeper = new Keeper(rule);
            time = new Timekeeper(keeper);
        }

        void offer(Step step) {
            long before = time.watermark();
            time.read(Rows.fill(rule, rule.newRow(), step), step.clock());
            if (time.watermark() > before) {
                log.onWatermark(time.watermark());
            }
            Values key = keeper.key(keeper.keyBytes());
            Place place = places.computeIfAbsent(log.key(key), unused -> new Place(key));
            List<Object> maximum = place.state == null ? null : log.order(keeper.maximum(place.state));
            Verdict verdict = keeper.offer(place, time.watermark(), time.clock(), 0);
            boolean screened = verdict == Verdict.LATE || keeper.judge().isFuture(time.clock());
            if (screened) {
                // A host hears of a dead key from its timer, which a row that is dropped unseen does not wait for.
                place.fireTimers();
            }
            boolean compared = !screened && !keeper.judge().wasFirst();
            log.events.add(
                    log.key(key),
                    new Events.Judged(step.id(), verdict, false, time.watermark(), compared ? maximum : null));
        }

        void fireTimers() {
            places.values().forEach(Place::fireTimers);
            log.events.flushed();
        }

        private final class Place implements Keeper.Slot {
            final TreeSet<Long> timers = new TreeSet<>();
            final Values key;
            long[] state;

            Place(Values key) {
                this.key = key;
            }

            void fireTimers() {
                while (!timers.isEmpty() && timers.first() <= time.watermark()) {
                    timers.pollFirst();
                    keeper.onDeadline(this, time.watermark());
                }
            }

            @Override
            public long[] state() {
                return state == null ? null : state.clone();
            }

            @Override
            public void store(long[] updated) {
                state = updated.clone();
            }

            @Override
            public void remove() {
                state = null;
            }

            @Override
            public void schedule(long deadline) {
                timers.add(deadline);
            }

            @Override
            public void onExpired(long[] ended) {
                log.onExpired(key, keeper.maximum(ended));
            }

            @Override
            public void onSilent(long[] silent, long since) {
                log.onSilent(key, keeper.maximum(silent), since);
            }

            @Override
            public void onSilenceEnded(long eventTime) {
                log.onSilenceEnded(key, eventTime);
            }

            @Override
            public void onLoss(long first, long last) {
                log.onLoss(key, keeper.maximum(state), first, last);
            }
        }
    }
}
