package dev.highwater.internal.ring;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZ_Result;
import org.openjdk.jcstress.infra.results.Z_Result;

/** Races between publishers that wait their {@link Turns}, for jcstress. An outcome that is not listed fails. */
public final class TurnsStress {
    private TurnsStress() {}

    @JCStressTest
    @State
    @Outcome(id = "true, false", expect = ACCEPTABLE, desc = "The older has the turn, and keeps the younger out.")
    @Outcome(id = "false, true", expect = ACCEPTABLE, desc = "The older lost the race, and asks again.")
    public static class YoungerNeverDisplacesOlder {
        private final Turns turns = new Turns();
        private final long older = turns.join();
        private final long younger = turns.join();

        @Actor
        public void olderLooks(ZZ_Result result) {
            result.r1 = turns.isTurnOf(older);
        }

        @Actor
        public void youngerLooks() {
            turns.isTurnOf(younger);
        }

        @Arbiter
        public void afterwards(ZZ_Result result) {
            result.r2 = turns.isTurnOf(younger);
        }
    }

    @JCStressTest
    @State
    @Outcome(id = "true", expect = ACCEPTABLE, desc = "Nobody is favoured once all have left.")
    public static class LeaversLeaveNoTurnBehind {
        private final Turns turns = new Turns();

        @Actor
        public void first() {
            waitOnce();
        }

        @Actor
        public void second() {
            waitOnce();
        }

        @Arbiter
        public void afterwards(Z_Result result) {
            result.r1 = turns.isFree();
        }

        private void waitOnce() {
            long ticket = turns.join();
            turns.isTurnOf(ticket);
            turns.leave(ticket);
        }
    }
}
