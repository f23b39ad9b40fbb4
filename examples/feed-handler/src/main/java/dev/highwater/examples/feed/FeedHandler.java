package dev.highwater.examples.feed;

import dev.highwater.Column;
import dev.highwater.Listener;
import dev.highwater.Resequencer;
import dev.highwater.Row;
import dev.highwater.RowView;
import dev.highwater.Rule;
import dev.highwater.Snapshot;
import dev.highwater.Values;
import dev.highwater.Verdict;
import io.aeron.FragmentAssembler;
import io.aeron.logbuffer.FragmentHandler;
import io.aeron.logbuffer.Header;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.Agent;
import org.agrona.concurrent.EpochClock;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Keeps a book from two lossy lines. A hole is filled by the other line, or else by a retransmit, or else passed over by
 * a snapshot of the exchange's book. No message is applied twice or across a hole.
 */
final class FeedHandler implements Agent, Listener {
    private static final Column.OfString SESSION = Column.string("session");
    private static final Column.OfLong SEQUENCE = Column.int64("sequence");
    private static final Rule RULE = Rule.builder()
            .orderBy(SESSION.ascending(), SEQUENCE.ascending())
            .firstSequence(1)
            .waitForGaps(Duration.ofMillis(50))
            .askForGaps(Duration.ofMillis(5), Duration.ofMillis(10))
            .stallOnLoss()
            .awaitResume()
            .build();

    /** As many as fit in the wait. */
    private static final int RETRANSMIT_ATTEMPTS = 5;

    private static final int BOOK_REQUEST_INTERVAL_MS = 100;
    private static final int FRAGMENT_LIMIT = 16;

    private final Links links;
    private final FeedCounters counters;
    private final Path state;
    private final EpochClock clock;
    private final Resequencer resequencer;
    private final Row row = RULE.newRow();
    private final Packet packet = new Packet();
    private final Request request = new Request();
    private final FragmentHandler onPacket = this::onPacket;
    private final FragmentHandler onBook = new FragmentAssembler(this::onBook);

    private Book book = new Book(Book.NO_SESSION);
    private long nextBookRequest;

    /** Goes on from the state file, if an earlier run left one. */
    FeedHandler(Links links, FeedCounters counters, Path state, EpochClock clock) throws IOException {
        this.links = links;
        this.counters = counters;
        this.state = state;
        this.clock = clock;
        Resequencer.Builder builder = Resequencer.builder(RULE).clock(clock::time);
        if (Files.exists(state)) {
            Snapshot saved = Snapshot.read(state);
            byte[] bytes = saved.position();
            book = Book.decode(new UnsafeBuffer(bytes), 0, bytes.length);
            builder.restore(saved);
        }
        resequencer = builder.build(this);
    }

    @Override
    public int doWork() {
        if (!book.hasSession()) {
            askForBook();
        }
        int work = links.lineA().subscription().poll(onPacket, FRAGMENT_LIMIT)
                + links.lineB().subscription().poll(onPacket, FRAGMENT_LIMIT)
                + links.retransmits().subscription().poll(onPacket, FRAGMENT_LIMIT)
                + links.books().subscription().poll(onBook, FRAGMENT_LIMIT);
        counters.sequence().setRelease(book.sequence());
        return work + resequencer.poll();
    }

    private void onPacket(DirectBuffer buffer, int offset, int length, Header header) {
        packet.wrap(buffer, offset, length);
        long sequence = packet.sequence();
        if (packet.isHeartbeat()) {
            resequencer.sentThrough(rowAt(sequence - 1));
        }
        while (packet.nextMessage()) {
            resequencer.offer(rowAt(sequence++)
                    .handle(header.streamId())
                    .payload(buffer, packet.messageOffset(), packet.messageLength()));
        }
    }

    private Row rowAt(long sequence) {
        return row.set(SESSION, packet.session(), 0, Packet.SESSION_LENGTH).set(SEQUENCE, sequence);
    }

    @Override
    public void onRow(RowView message, Verdict verdict) {
        if (verdict.passed()) {
            if (message.get(SEQUENCE) == 1) {
                book = new Book(sessionOf(message));
            }
            book.apply(message.payload());
            counters.winsOf((int) message.handle()).incrementRelease();
        }
    }

    /** This comes again while the hole lasts, so a request that is lost or back-pressured needs no care. */
    @Override
    public void onGap(Values key, Values session, long first, long last, long attempt) {
        if (attempt <= RETRANSMIT_ATTEMPTS) {
            links.requests().publication().offer(request.forMessages(sessionOf(session), first, last));
        } else {
            askForBook();
        }
    }

    @Override
    public void onLoss(Values key, Values session, long first, long last) {
        counters.lost().getAndAddRelease(last - first + 1);
    }

    private static String sessionOf(Values values) {
        return Objects.requireNonNull(values.get(SESSION));
    }

    private void askForBook() {
        if (clock.time() >= nextBookRequest) {
            nextBookRequest = clock.time() + BOOK_REQUEST_INTERVAL_MS;
            links.requests().publication().offer(request.forBook());
        }
    }

    private void onBook(DirectBuffer buffer, int offset, int length, Header header) {
        Book received = Book.decode(buffer, offset, length);
        if (received.isAheadOf(book)) {
            book = received; // First, since the held messages that follow it pass during the next call.
            resequencer.resumeAt(row.set(SESSION, book.session()).set(SEQUENCE, book.sequence()));
            counters.booksLoaded().incrementRelease();
        }
    }

    /** The book is saved as the snapshot's position, so one atomic file has both it and the messages still held. */
    @Override
    public void onClose() {
        try (resequencer) {
            resequencer.suspend(book.encode()).writeTo(state);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String roleName() {
        return "feed-handler";
    }

    /** For the agent's thread, or for any once that has ended. */
    Book book() {
        return book;
    }
}
