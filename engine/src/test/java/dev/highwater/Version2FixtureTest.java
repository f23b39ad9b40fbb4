package dev.highwater;

import static dev.highwater.Rules.KEY;
import static dev.highwater.Rules.SEQUENCE;
import static dev.highwater.Rules.SYMBOL;
import static dev.highwater.Rules.byNumber;
import static dev.highwater.Rules.ms;
import static dev.highwater.WatermarkPolicy.limitingLag;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.Test;

/** Version 2 of the snapshot, the store and a host's state. A fixture is never written again. */
class Version2FixtureTest {
    private static final Column.OfString SESSION = Column.string("session");

    static final Rule WAITING = Rule.builder()
            .keyBy(SYMBOL)
            .orderBy(SESSION.ascending(), SEQUENCE.ascending())
            .waitForGaps(ms(10))
            .askForGaps(ms(2), ms(20))
            .stallOnLoss()
            .firstSequence(1)
            .maxJump(5)
            .clockInRows()
            .build();

    static final Rule SORTING =
            byNumber().watermark(limitingLag(100)).sortByEventTime().build();
    static final Rule WATCHING = byNumber().silentAfter(ms(10)).maxJump(5).build();

    private final List<String> payloads = new ArrayList<>();

    private final Diary diary = new Diary() {
        @Override
        public void onRow(RowView row, Verdict verdict) {
            super.onRow(row, verdict);
            if (row.wasHeld()) {
                payloads.add(row.handle() + " "
                        + row.payload()
                                .getStringWithoutLengthAscii(0, row.payload().capacity()));
            }
        }
    };

    /** At 0, key "a" passed 1 and held 3. At 10 it stalled, asked for 2, had a heartbeat of 5 and suspected 50. */
    @Test
    void rowsWaitOnWithTheirTimersLossesAndSuspect() throws IOException {
        try (Resequencer feed =
                Resequencer.builder(WAITING).restore(read("waiting")).build(diary)) {
            feed.advanceClock(12);
            feed.advanceClock(20);
            feed.advanceClock(30);
            assertThat(feed.offer(waiting(51, 30))).isTrue();
            feed.offer(waiting(2, 30));

            assertThat(diary.take()).containsExactly("ask 4-5 #1", "lost 4-5", "ask 2-2 #2", "2", "3");
            assertThat(payloads).containsExactly("33 the third row");
        }
    }

    /** It was offered times and sequences 7, 5 and 6, each with that handle and a payload. */
    @Test
    void sortedRowsLeaveInOrder() throws IOException {
        Resequencer.builder(SORTING).restore(read("sorted")).build(diary).close();

        assertThat(payloads).containsExactly("5 row 5", "6 row 6", "7 row 7");
    }

    /** In this and the next, key 0 passed 1 at time 0, and by time 10 was silent and suspected 50. */
    @Test
    void storeKeepsItsNotes() throws IOException {
        var store = new MemoryStore();
        store.begin(bytes("store.header"), ByteBuffer.wrap(bytes("store.progress")));
        store.entries.put(ByteBuffer.wrap(bytes("store.key")), ByteBuffer.wrap(bytes("store.value")));
        MemoryStore copy = store.copy();
        try (OrderFilter filter =
                OrderFilter.builder(WATCHING).store(store).listener(diary).build()) {
            filter.flush();
            filter.offer(0, 51, 11);
        }
        assertThat(diary.take()).containsExactly("silence ended 11", "51");

        Rule plain = byNumber().watermark(limitingLag(0)).build();
        try (OrderFilter filter = OrderFilter.builder(plain).store(copy).build()) {
            assertThat(filter.offer(0, 0, 11)).isEqualTo(Verdict.OUT_OF_ORDER);
        }
        assertThat(ByteBuffer.wrap(copy.header()).getInt())
                .as("the version, while notes may remain")
                .isEqualTo(2);
    }

    @Test
    void hostStateKeepsItsNotes() throws IOException {
        var judge = new Judge(WATCHING);
        judge.requireCompatible(bytes("host.header"));
        long[] state = Keeper.toWords(bytes("host.state"), 0, 32);
        assertThat(judge.fallSilent(state, 11)).isNull();
        judge.read(WATCHING.newRow().set(KEY, 0).set(SEQUENCE, 51).eventTime(11));

        assertThat(judge.judge(state, 11, 0)).containsExactly(11, 51);
        assertThat(judge.endedSilence()).isTrue();
    }

    @Test
    void ruleThatNeedsNothingNewerWritesTheBytesOfVersion1() throws IOException {
        byte[] expected;
        try (InputStream in = getClass().getResourceAsStream("version-1-plain.snapshot")) {
            expected = in.readAllBytes();
        }
        var actual = new ByteArrayOutputStream();
        try (OrderFilter filter =
                OrderFilter.builder(byNumber().expireAfter(ms(10)).build()).build()) {
            filter.offer(1, 2, 3);
            filter.snapshot(new byte[] {4}).writeTo(actual);
        }

        assertThat(actual.toByteArray()).isEqualTo(expected);
    }

    static Row waiting(long sequence, long clock) {
        return WAITING.newRow()
                .set(SYMBOL, "a")
                .set(SESSION, "a session whose name does not fit its slot")
                .set(SEQUENCE, sequence)
                .clock(clock);
    }

    private Snapshot read(String name) throws IOException {
        try (InputStream in = getClass().getResourceAsStream("version-2-" + name + ".snapshot")) {
            return Snapshot.read(in);
        }
    }

    private byte[] bytes(String name) throws IOException {
        var fixture = new Properties();
        try (InputStream in = getClass().getResourceAsStream("version-2.properties")) {
            fixture.load(in);
        }
        return HexFormat.of().parseHex(fixture.getProperty(name));
    }
}
