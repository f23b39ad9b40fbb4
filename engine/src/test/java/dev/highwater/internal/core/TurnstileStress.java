package dev.highwater.internal.core;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.highwater.Plans;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** A close that races a call at the {@link Turnstile}, for jcstress. An outcome that is not listed fails. */
public final class TurnstileStress {
    private TurnstileStress() {}

    @JCStressTest
    @State
    @Outcome(
            id = {"true, false", "false, true", "false, false"},
            expect = ACCEPTABLE,
            desc = "Not both.")
    public static class MemoryIsNotFreedUnderACall {
        private final Turnstile turnstile = new Turnstile(Plans.PLAIN);
        private volatile boolean decided;

        /** The call lasts until the close has decided, since a thread that has ended is rightly taken to be out of it. */
        @Actor
        public void caller(ZZ_Result result) {
            result.r1 = enters(turnstile);
            while (result.r1 && !decided) {
                Thread.onSpinWait();
            }
        }

        @Actor
        public void closer(ZZ_Result result) {
            result.r2 = frees(turnstile);
            decided = true;
        }
    }

    @JCStressTest
    @State
    @Outcome(
            id = {"true, false", "false, true"},
            expect = ACCEPTABLE,
            desc = "Just one gets in.")
    public static class StoreIsNotClosedUnderACall {
        private final Turnstile turnstile = new Turnstile(Plans.WITH_STORE);

        @Actor
        public void caller(ZZ_Result result) {
            result.r1 = enters(turnstile);
        }

        @Actor
        public void closer(ZZ_Result result) {
            result.r2 = frees(turnstile);
        }
    }

    /** The call never leaves. */
    private static boolean enters(Turnstile turnstile) {
        try {
            turnstile.enter();
            return true;
        } catch (IllegalStateException refused) {
            return false;
        }
    }

    private static boolean frees(Turnstile turnstile) {
        try {
            turnstile.enterToClose();
            return turnstile.close();
        } catch (IllegalStateException refused) {
            return false;
        }
    }
}
