package dev.highwater.internal.ring;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.highwater.Plans;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.JJ_Result;
import org.openjdk.jcstress.infra.results.ZIZ_Result;
import org.openjdk.jcstress.infra.results.ZI_Result;

/** Races between {@link Flushes} and the ring, for jcstress. An outcome that is not listed fails. */
public final class FlushesStress {
    private FlushesStress() {}

    /** A ring and its flushes, with a consumer that only counts the rows. */
    private static final class Counting {
        final Ring ring;
        final Flushes flushes = new Flushes();
        int consumed;

        Counting(boolean singlePublisher) {
            ring = new Ring(Plans.BY_NUMBER, 2, 16, singlePublisher);
        }

        long publishAndRequest() {
            ring.publish(ring.tryClaim(1), 1);
            return flushes.request();
        }

        /** One turn of the consumer's loop. */
        void turn() {
            consumed += ring.available(consumed, ring.size());
            if (flushes.isDue(ring, consumed)) {
                flushes.serve();
            }
        }

        /** Reports whether the ticket is served, the rows consumed so far, and whether it is served in the end. */
        void report(long ticket, ZIZ_Result result) {
            result.r1 = flushes.isServed(ticket);
            result.r2 = consumed;
            // The first may go to an earlier request.
            turn();
            turn();
            result.r3 = flushes.isServed(ticket);
        }
    }

    @JCStressTest
    @State
    @Outcome(id = "true, 1, true", expect = ACCEPTABLE, desc = "Served after its row.")
    @Outcome(id = "false, [01], true", expect = ACCEPTABLE, desc = "Served later.")
    public static class FlushFollowsItsRow {
        private final Counting engine = new Counting(true);
        private long ticket;

        @Actor
        public void publisher() {
            ticket = engine.publishAndRequest();
        }

        @Actor
        public void consumer() {
            engine.turn();
        }

        @Arbiter
        public void afterwards(ZIZ_Result result) {
            engine.report(ticket, result);
        }
    }

    @JCStressTest
    @State
    @Outcome(id = "true, 1, true", expect = ACCEPTABLE, desc = "Served after its row.")
    @Outcome(id = "false, [01], true", expect = ACCEPTABLE, desc = "Served later.")
    public static class FlushIsNotServedWithAnEarlierOne {
        private final Counting engine = new Counting(false);
        private long ticket = engine.flushes.request();

        @Actor
        public void publisher() {
            ticket = engine.publishAndRequest();
        }

        @Actor
        public void consumer() {
            engine.turn();
        }

        @Arbiter
        public void afterwards(ZIZ_Result result) {
            engine.report(ticket, result);
        }
    }

    @JCStressTest
    @State
    @Outcome(id = "true, 1", expect = ACCEPTABLE, desc = "Served, and the consumer's plain writes are seen.")
    @Outcome(id = "false, [01]", expect = ACCEPTABLE, desc = "Not yet served.")
    public static class ServedFlushShowsWhatWasDelivered {
        private final Counting engine = new Counting(false);
        private final long ticket = engine.publishAndRequest();

        @Actor
        public void consumer() {
            engine.turn();
        }

        @Actor
        public void waiter(ZI_Result result) {
            // The early read invites the compiler to reuse it.
            int early = engine.consumed;
            result.r1 = engine.flushes.isServed(ticket);
            result.r2 = Math.max(early, engine.consumed);
        }
    }

    @JCStressTest
    @State
    @Outcome(
            id = {"1, 2", "2, 1"},
            expect = ACCEPTABLE,
            desc = "Each request has a ticket of its own.")
    public static class TicketsDiffer {
        private final Flushes flushes = new Flushes();

        @Actor
        public void first(JJ_Result result) {
            result.r1 = flushes.request();
        }

        @Actor
        public void second(JJ_Result result) {
            result.r2 = flushes.request();
        }
    }
}
