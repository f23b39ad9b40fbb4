package dev.highwater.kafka;

import dev.highwater.Keeper;
import dev.highwater.Timekeeper;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/** What a task stores besides its keys: the rule, and where time stands. */
final class TaskProgress {
    //   "r" -> | version (1) | the rule's header |
    //   "t" -> | offsets | whether deadlines are being filed afresh (1) | the timekeeper |

    private static final byte[] RULE = {'r'};
    private static final byte[] TIME = {'t'};

    private final KeyValueStore<byte[], byte[]> store;
    private final boolean timed;
    private final Offsets offsets;

    /** Null once it is stored. Streams cannot commit what is written before the first record or punctuation. */
    private byte @Nullable [] newRule;

    private byte[] saved = Offsets.NONE;

    /** Begins with the offsets of the last records that the time includes. */
    private byte[] reached = Offsets.NONE;

    final Timekeeper time;

    /** Whether some key may lack its deadline. */
    boolean refiling;

    /** Refuses the state of an incompatible rule or a later release. */
    TaskProgress(KeyValueStore<byte[], byte[]> store, Keeper keeper, boolean timed, Offsets offsets) {
        this.timed = timed;
        this.store = store;
        this.offsets = offsets;
        byte[] header = keeper.judge().header();
        byte[] rule = ByteBuffer.allocate(1 + header.length)
                .put(Version.TASK_STORES.number)
                .put(header)
                .array();
        byte[] earlier = store.get(RULE);
        newRule = Arrays.equals(earlier, rule) ? null : rule;
        if (earlier == null) {
            time = new Timekeeper(keeper);
            // Under at-least-once, keys may have outlived a crash that this store did not.
            refiling = true;
            return;
        }
        Version.TASK_STORES.requireReadable(earlier[0]);
        saved = store.get(TIME);
        reached = saved;
        int start = Offsets.length(saved);
        time = new Timekeeper(keeper, tail(earlier, 1), tail(saved, start + 1));
        refiling = saved[start] != 0 || newRule != null;
    }

    /** Whether an earlier run stored a time that the current record had moved already. */
    boolean isAhead() {
        return offsets.covers(reached);
    }

    /** Notes that the time now includes the current record. */
    void onRecord() {
        if (timed && offsets.replays && !isAhead()) {
            reached = offsets.advanced(reached, 0).array();
        }
    }

    /** Stores whatever has changed. The time goes first, so that a rule is never found without one. */
    void save() {
        byte[] timekeeper = time.save();
        byte[] bytes = Offsets.kept(reached, 1 + timekeeper.length)
                .put((byte) (refiling ? 1 : 0))
                .put(timekeeper)
                .array();
        if (!Arrays.equals(bytes, saved)) {
            store.put(TIME, bytes);
            saved = bytes;
        }
        if (newRule != null) {
            store.put(RULE, newRule);
            newRule = null;
        }
    }

    private static byte[] tail(byte[] bytes, int from) {
        return Arrays.copyOfRange(bytes, from, bytes.length);
    }
}
