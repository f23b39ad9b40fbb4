package dev.highwater.internal.ring;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.highwater.Plans;
import dev.highwater.internal.encoding.Entry;
import java.util.concurrent.atomic.AtomicBoolean;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;
import org.openjdk.jcstress.infra.results.ZI_Result;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** Races at the {@link Gate}, for jcstress. An outcome that is not listed fails. */
public final class GateStress {
    // Shared, as filling in a stack trace for each sample would leave few of them racing.
    @SuppressWarnings("StaticAssignmentOfThrowable")
    private static final RuntimeException FAULT = new ArithmeticException("injected");

    private GateStress() {}

    /** Its calls throw the fault itself, unwrapped. */
    private static Gate newGate() {
        return new Gate((message, cause) -> FAULT);
    }

    @JCStressTest
    @State
    @Outcome(
            id = {"true, false", "false, true"},
            expect = ACCEPTABLE,
            desc = "One call ends the input.")
    public static class InputEndsOnce {
        private final Gate gate = newGate();

        @Actor
        public void first(ZZ_Result result) {
            result.r1 = gate.endInput();
        }

        @Actor
        public void second(ZZ_Result result) {
            result.r2 = gate.endInput();
        }
    }

    @JCStressTest
    @State
    @Outcome(id = "true, true", expect = ACCEPTABLE, desc = "Ended, then closed.")
    @Outcome(id = "false, true", expect = ACCEPTABLE, desc = "Closed first.")
    public static class EndOfInputNeverUndoesAClose {
        private final Gate gate = newGate();

        @Actor
        public void publisher(ZZ_Result result) {
            result.r1 = gate.endInput();
        }

        @Actor
        public void closer() {
            gate.close();
        }

        @Arbiter
        public void afterwards(ZZ_Result result) {
            result.r2 = gate.isClosed();
        }
    }

    @JCStressTest
    @State
    @Outcome(
            id = {"open", "fault"},
            expect = ACCEPTABLE,
            desc = "A fault never looks like a plain close.")
    public static class RefusalNamesTheFault {
        private final Gate gate = newGate();

        @Actor
        public void consumer() {
            gate.fail(FAULT);
        }

        @Actor
        public void publisher(L_Result result) {
            result.r1 = gate.isOpen() ? "open" : FAULT.equals(gate.refusal()) ? "fault" : "closed";
        }
    }

    @JCStressTest
    @State
    @Outcome(id = "true, 1", expect = ACCEPTABLE, desc = "Accepted, and the consumer knows of its slot.")
    @Outcome(
            id = {"false, 0", "false, 1"},
            expect = ACCEPTABLE,
            desc = "Refused.")
    public static class CloseLosesNoAcceptedRow {
        private static final Entry ROW = Plans.BY_NUMBER.newEntry();

        private final Gate gate = newGate();
        private final Ring ring = new Ring(Plans.BY_NUMBER, 1, 16, false);
        private final Producer producer = new Producer(Plans.BY_NUMBER, ring, gate);

        @Actor
        public void publisher(ZI_Result result) {
            try {
                result.r1 = producer.put(ROW, false);
            } catch (IllegalStateException refused) {
                result.r1 = false;
            }
        }

        @Actor
        public void consumer(ZI_Result result) {
            gate.close();
            result.r2 = (int) ring.claimed();
        }
    }

    @JCStressTest
    @State
    @Outcome(id = "done", expect = ACCEPTABLE, desc = "The consumer's last work counts.")
    public static class WaitSeesWorkDoneJustBeforeTheStop {
        private final Gate gate = newGate();
        private final AtomicBoolean done = new AtomicBoolean();

        @Actor
        public void consumer() {
            done.set(true);
            gate.consumerStopped();
        }

        @Actor
        public void waiter(L_Result result) {
            result.r1 = outcomeOfWait(gate, done);
        }
    }

    @JCStressTest
    @State
    @Outcome(id = "fault", expect = ACCEPTABLE, desc = "The wait ends, and says why.")
    public static class WaitEndsWithTheFault {
        private final Gate gate = newGate();

        @Actor
        public void consumer() {
            gate.fail(FAULT);
            gate.consumerStopped();
        }

        @Actor
        public void waiter(L_Result result) {
            result.r1 = outcomeOfWait(gate, new AtomicBoolean());
        }
    }

    private static String outcomeOfWait(Gate gate, AtomicBoolean done) {
        try {
            gate.await(done::get);
            return "done";
        } catch (RuntimeException e) {
            return FAULT.equals(e) ? "fault" : "refused";
        }
    }
}
