package dev.highwater.internal.hold;

import dev.highwater.internal.encoding.Entry;
import dev.highwater.internal.rule.Plan;
import dev.highwater.internal.table.Arena;
import dev.highwater.internal.table.Memory;
import java.nio.LongBuffer;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Rows in order of event time, and then of arrival. One thread only; allocates only to grow. */
public final class TimeQueue {
    // Most rows come in order, and go to the back of a run, which is read and written as a stream whatever its length.
    // Only a row that is earlier than the last of the run goes to the heap. When two in a row are, it is that last one
    // that is out of place, and it moves to the heap so as not to send every later row there.
    //
    //   record:  | arrival | row |

    private static final int ROW = 1;

    private final Lockers lockers;
    private final Run run;
    private final Heap heap;
    private long size;
    private long arrivals;
    private boolean lastWasEarly;

    // Each is the end of time while there is no such row, but the last is its beginning.
    private long firstOfRun = Long.MAX_VALUE;
    private long firstOfHeap = Long.MAX_VALUE;
    private long lastOfRun = Long.MIN_VALUE;

    public TimeQueue(Plan plan, Memory memory) {
        lockers = new Lockers(plan, memory);
        run = new Run(memory, ROW + lockers.words);
        heap = new Heap(memory, ROW + lockers.words);
    }

    public long size() {
        return size;
    }

    public long bytes() {
        return lockers.bytes(size);
    }

    /** The earliest event time, or the end of time if there is no row. */
    public long firstTime() {
        return Math.min(firstOfRun, firstOfHeap);
    }

    public void add(Entry row) {
        long time = row.eventTime();
        if (time < lastOfRun && lastWasEarly) {
            demoteLast();
        }
        lastWasEarly = time < lastOfRun;
        if (lastWasEarly) {
            addToHeap(row);
        } else {
            addToRun(row);
        }
        size++;
    }

    /** There must be a row. */
    public void takeFirst(Entry into) {
        size--;
        if (runIsFirst()) {
            takeFromRun(into);
        } else {
            takeFromHeap(into);
        }
    }

    /** Shows each row in order, through the entry, and keeps those for which the test holds. */
    public void retain(Entry through, Predicate<Entry> test) {
        // A row that is kept goes round to the back of the run, where its new arrival tells it from those not yet
        // shown.
        long firstKept = arrivals;
        for (long left = size; left > 0; left--) {
            size--;
            if (runIsFirst() && run.get(run.first()) < firstKept) {
                takeFromRun(through);
            } else {
                takeFromHeap(through);
            }

            if (test.test(through)) {
                addToRun(through);
                size++;
            }
        }
    }

    /** Shows each row in order, through the entry. Should the visitor throw, every row is still kept, and in order. */
    public void forEach(Entry through, Consumer<Entry> visitor) {
        retain(through, row -> true);
        long record = run.first();
        for (long left = size; left > 0; left--, record = run.next(record)) {
            lockers.read(run.page(record), Arena.offset(record) + ROW, through);
            visitor.accept(through);
        }
    }

    private void takeFromRun(Entry into) {
        lockers.take(run.page(run.first()), Arena.offset(run.first()) + ROW, into);
        run.removeFirst();
        if (run.isEmpty()) {
            runEmptied();
        } else {
            firstOfRun = timeInRun(run.first());
        }
    }

    private void addToRun(Entry row) {
        if (run.isEmpty()) {
            firstOfRun = row.eventTime();
        }
        write(run.page(run.end()), run.end(), row);
        run.extend();
        lastOfRun = row.eventTime();
    }

    private boolean runIsFirst() {
        return firstOfRun < firstOfHeap || (firstOfRun == firstOfHeap && runCameFirst());
    }

    private boolean runCameFirst() {
        return heap.isEmpty() || (!run.isEmpty() && run.get(run.first()) < heap.arrivalOf(heap.first()));
    }

    private void addToHeap(Entry row) {
        long record = heap.allocate();
        write(heap.page(record), record, row);
        heap.add(record, row.eventTime());
        firstOfHeap = Math.min(firstOfHeap, row.eventTime());
    }

    private void takeFromHeap(Entry into) {
        long record = heap.first();
        lockers.take(heap.page(record), Arena.offset(record) + ROW, into);
        heap.removeFirst();
        firstOfHeap = heap.firstTime();
    }

    private void demoteLast() {
        long record = heap.allocate();
        long last = run.last();
        for (int i = 0; i < ROW + lockers.words; i++) {
            heap.page(record).put(Arena.offset(record) + i, run.get(last + i));
        }
        heap.add(record, lastOfRun);
        firstOfHeap = Math.min(firstOfHeap, lastOfRun);
        run.removeLast();
        if (run.isEmpty()) {
            runEmptied();
        } else {
            lastOfRun = timeInRun(run.last());
        }
    }

    private void write(LongBuffer page, long record, Entry row) {
        page.put(Arena.offset(record), arrivals++);
        lockers.write(page, Arena.offset(record) + ROW, row);
    }

    private long timeInRun(long record) {
        return run.get(record + ROW + Entry.EVENT_TIME);
    }

    private void runEmptied() {
        firstOfRun = Long.MAX_VALUE;
        lastOfRun = Long.MIN_VALUE;
    }
}
