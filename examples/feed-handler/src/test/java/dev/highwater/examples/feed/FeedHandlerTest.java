package dev.highwater.examples.feed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.Snapshot;
import dev.highwater.examples.feed.Loopback.Transport;
import dev.highwater.examples.feed.Network.Faults;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(120)
class FeedHandlerTest {
    private static final Faults NONE = new Faults(0, 0, 0);
    private static final Faults USUAL = new Faults(0.15, 0.2, 3);
    private static final Faults LINES_DOWN = new Faults(1, 0, 0);
    private static final Faults NO_ANSWERS = new Faults(0, 1, 0);

    @TempDir
    private Path folder;

    @AutoClose
    private Market market;

    @ParameterizedTest
    @EnumSource
    void bookSurvivesLossReorderingLostRequestsAndALostLastPacket(Transport transport) throws IOException {
        open(transport, USUAL, 1).join();
        market.trade(2_000);
        losePacket(USUAL);
        market.catchUp();

        FeedCounters counters = market.counters;
        assertThat(market.wins()).isEqualTo(market.exchange.book().sequence());
        assertThat(counters.sequence().get()).isEqualTo(market.wins());
        assertThat(List.of(counters.winsA(), counters.winsB(), counters.retransmitted()))
                .allMatch(wins -> wins.get() > 0);
        assertThat(counters.lost().get()).isZero();
        assertThat(counters.booksLoaded().get()).isOne();
    }

    @Test
    void heartbeatRevealsALostLastPacketAndALostRequestIsSentAgain() throws IOException {
        open(Transport.IPC, NONE, 1).join();
        market.trade(10);
        long missing = losePacket(NO_ANSWERS);
        market.idle(30);
        assertThat(market.exchange.book().sequence() - market.handler.book().sequence())
                .isEqualTo(missing);

        market.network.suffer(NONE);
        market.catchUp();
        assertThat(market.counters.retransmitted().get()).isEqualTo(missing);
        assertThat(market.counters.lost().get()).isZero();
    }

    @Test
    void holeThatNoRetransmitFillsIsCountedAndPassedOverByABook() throws IOException {
        open(Transport.IPC, NONE, 1).join();
        market.trade(10);
        long whole = market.handler.book().sequence();
        long missing = losePacket(NO_ANSWERS);
        market.trade(200);
        assertThat(market.handler.book().sequence()).isEqualTo(whole);

        market.network.suffer(NONE);
        market.catchUp();
        assertThat(market.counters.lost().get()).isEqualTo(missing);
        assertThat(market.counters.booksLoaded().get()).isEqualTo(2);
    }

    @ParameterizedTest
    @EnumSource
    void joinsLateFromABookThoughItsFirstRequestsAreLost(Transport transport) throws IOException {
        open(transport, NO_ANSWERS, 1).trade(300);
        market.start();
        market.trade(150);
        assertThat(market.wins()).isZero();

        market.network.suffer(USUAL);
        market.trade(500);
        market.catchUp();
        assertThat(market.counters.booksLoaded().get()).isOne();
        assertThat(market.counters.lost().get()).isZero();
        assertThat(market.wins()).isPositive();
    }

    @ParameterizedTest
    @EnumSource
    void restartDeliversTheHeldMessagesAndAsksOnlyForTheRest(Transport transport) throws IOException {
        open(transport, NONE, 1).join();
        market.trade(100);
        long missing = losePacket(NO_ANSWERS);
        market.trade(10);
        long sent = market.exchange.book().sequence();
        long held = sent - market.handler.book().sequence() - missing;
        market.stop();
        assertThat(Snapshot.read(market.state).rowsHeld()).isPositive().isEqualTo(held);

        market.network.suffer(NONE);
        market.trade(10);
        market.join();
        long sentWhileDown = market.exchange.book().sequence() - sent;
        assertThat(market.counters.retransmitted().get()).isEqualTo(missing + sentWhileDown);
        assertThat(market.wins()).isEqualTo(market.exchange.book().sequence());
        assertThat(market.counters.booksLoaded().get()).isOne();
    }

    @Test
    void newSessionWaitsForItsFirstMessageAndIgnoresTheOldOne() throws IOException {
        open(Transport.IPC, NONE, 1).join();
        market.trade(10);
        market.exchange.openSession("2025010301");
        losePacket(NONE);
        market.trade(10);
        market.inject(market.links.lineB(), Packet.encode(Market.SESSION, 1, List.of(Book.message(Book.ADD, 0, 1))));
        market.catchUp();
        assertThat(market.counters.booksLoaded().get()).isOne();
    }

    @Test
    void bookThatComesTooLateIsIgnored() throws IOException {
        open(Transport.IPC, NONE, 1).join();
        market.trade(10);
        byte[] stale = market.exchange.book().encode();
        market.trade(10);
        market.inject(market.links.books(), stale);
        assertThat(market.handler.book()).isEqualTo(market.exchange.book());
    }

    @Test
    void packetThatIsCutShortIsReportedAndChangesNothing() throws IOException {
        open(Transport.IPC, NONE, 1).join();
        byte[] packet =
                Packet.encode(Market.SESSION, 1, List.of(Book.message(Book.ADD, 7, 1), Book.message(Book.ADD, 8, 1)));
        for (int length = 1; length < packet.length; length++) {
            market.inject(market.links.lineA(), Arrays.copyOf(packet, length));
            assertThat(market.errors).singleElement().asString().endsWith("its length: " + length);
            market.errors.clear();
        }
        market.trade(10);
        market.catchUp();
    }

    @ParameterizedTest
    @CsvSource({"IPC, 1", "IPC, 2", "IPC, 3", "UDP, 4"})
    void bookSurvivesAnyMixOfOutagesRestartsAndSessions(Transport transport, long seed) throws IOException {
        var random = new Random(seed);
        List<Faults> weather = List.of(USUAL, LINES_DOWN, NO_ANSWERS, new Faults(0.5, 0.5, 30), new Faults(0.3, 1, 8));
        open(transport, USUAL, seed).start();
        for (int round = 0; round < 60; round++) {
            market.network.suffer(weather.get(random.nextInt(weather.size())));
            market.trade(random.nextInt(80));
            switch (random.nextInt(8)) {
                case 0 -> {
                    market.stop();
                    market.trade(random.nextInt(80));
                    market.start();
                }
                case 1 -> market.exchange.openSession(Long.toString(2025020100L + round));
                case 2 -> market.idle(random.nextInt(80));
                default -> {}
            }
        }
        market.trade(1);
        market.network.suffer(USUAL);
        market.catchUp();
    }

    private Market open(Transport transport, Faults faults, long seed) {
        market = new Market(transport, faults, seed, folder);
        return market;
    }

    /** Loses one packet on both lines, and returns how many messages it had. */
    private long losePacket(Faults afterwards) {
        long before = market.exchange.book().sequence();
        market.network.suffer(LINES_DOWN);
        market.exchange.trade();
        market.network.suffer(afterwards);
        return market.exchange.book().sequence() - before;
    }
}
