package dev.highwater.internal.hold;

import dev.highwater.internal.encoding.Encoding;
import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.encoding.Words;
import dev.highwater.internal.rule.Plan;
import dev.highwater.internal.table.Memory;
import dev.highwater.internal.table.Spills;
import java.nio.LongBuffer;

/** Copies rows to and from records of one size, and counts what they take. The caller says where each record lies. */
final class Lockers {
    // A record is the words of an Entry, and a reference to its payload:
    //
    //   | header | handle | event time | key | order | clock, if rows carry it | payload |
    //
    // A spilled key or order has a reference as its first word, as in the table.

    /** What a row counts as besides its values and its payload: enough for the links that any holder adds. */
    private static final int OVERHEAD_BYTES = 160;

    /** Every record has this many words before the payload's, and most have no more. */
    private static final int SHORTEST = Entry.KEY + 2;

    /** The length of a record. */
    final int words;

    private final Spills spills;
    private final Words scratch = new Words();
    private final int orderAt;
    private final int payloadAt;
    private final int rowBytes;
    private long spilledBytes;

    Lockers(Plan plan, Memory memory) {
        spills = new Spills(memory);
        orderAt = Entry.KEY + plan.key().width;
        payloadAt = Entry.length(plan.key(), plan.order(), plan.timing().clockInRows());
        words = payloadAt + 1;
        rowBytes = OVERHEAD_BYTES + (plan.key().width + plan.order().width) * Long.BYTES;
    }

    /** What the rows count as against the limit, given how many there are. */
    long bytes(long rows) {
        return rows * rowBytes + spilledBytes;
    }

    void write(LongBuffer page, int at, Entry row) {
        long[] source = row.words;
        page.put(at, row.heldHeader());
        for (int i = 1; i < SHORTEST; i++) {
            page.put(at + i, source[i]);
        }
        for (int i = SHORTEST; i < payloadAt; i++) {
            page.put(at + i, source[i]);
        }
        if (!isPlain(row)) {
            writeSpilled(page, at, row);
        }
    }

    /** Reads a row, and leaves it where it is. */
    void read(LongBuffer page, int at, Entry into) {
        if (!readWords(page, at, into)) {
            readSpilled(page, at, into);
        }
    }

    /** Reads a row, and frees all that it has outside its record. */
    void take(LongBuffer page, int at, Entry into) {
        if (!readWords(page, at, into)) {
            readSpilled(page, at, into);
            release(page.get(at + Entry.KEY), into.key.packed());
            release(page.get(at + orderAt), into.order.packed());
            if (into.payloadLength() > 0) {
                release(page.get(at + payloadAt), scratch);
            }
        }
    }

    /** Reads the key alone, or the order. */
    void read(LongBuffer page, int at, Entry into, Entry.Part part) {
        for (int i = part.offset; i < part.offset + part.tuple.width; i++) {
            into.words[i] = page.get(at + i);
        }
        readSpilled(page, at, part);
    }

    /** Returns whether they are the whole row. */
    private boolean readWords(LongBuffer page, int at, Entry into) {
        long[] target = into.words;
        for (int i = 0; i < SHORTEST; i++) {
            target[i] = page.get(at + i);
        }
        for (int i = SHORTEST; i < payloadAt; i++) {
            target[i] = page.get(at + i);
        }
        return isPlain(into);
    }

    private boolean isPlain(Entry row) {
        return row.payloadLength() == 0
                && Encoding.isInline(row.words[Entry.KEY])
                && Encoding.isInline(row.words[orderAt]);
    }

    private void writeSpilled(LongBuffer page, int at, Entry row) {
        if (!row.key.isInline()) {
            page.put(at + Entry.KEY, spill(row.key.packed()));
        }
        if (!row.order.isInline()) {
            page.put(at + orderAt, spill(row.order.packed()));
        }
        if (row.payloadLength() > 0) {
            page.put(at + payloadAt, spill(row.packPayload(scratch)));
        }
    }

    private void readSpilled(LongBuffer page, int at, Entry into) {
        readSpilled(page, at, into.key);
        readSpilled(page, at, into.order);
        if (into.payloadLength() > 0) {
            spills.read(page.get(at + payloadAt), scratch);
            into.unpackPayload(scratch, into.payloadLength());
        }
    }

    private void readSpilled(LongBuffer page, int at, Entry.Part part) {
        if (!part.isInline()) {
            spills.read(page.get(at + part.offset), part.spill());
        }
    }

    private long spill(Words value) {
        spilledBytes += Spills.bytesFor(value.length());
        return spills.add(value);
    }

    private void release(long word, Words value) {
        if (!Encoding.isInline(word)) {
            spilledBytes -= Spills.bytesFor(value.length());
            spills.release(word);
        }
    }
}
