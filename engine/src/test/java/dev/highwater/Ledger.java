package dev.highwater;

import static dev.highwater.Rules.KEY;
import static dev.highwater.Rules.SEQUENCE;

import java.util.List;

/**
 * A listener for up to four numbered feeds whose rows count up from 0. It checks that each row is accounted for once
 * and in order, as delivered or as undelivered. Read it after a flush or a close.
 */
class Ledger implements Listener {
    static final int FEEDS = 4;

    /** Rows accounted for, by feed. */
    final long[] counts = new long[FEEDS];

    long delivered;
    long undelivered;
    long misplaced;

    /** Each row has the key of the one before last, so the table stays small. */
    static Row fill(Row row, int feed, long number) {
        return row.set(KEY, feed + FEEDS * (number & 1))
                .set(SEQUENCE, number)
                .eventTime(number)
                .handle(feed);
    }

    @Override
    public void onRow(RowView row, Verdict verdict) {
        delivered++;
        misplaced += undelivered;
        enter(row);
    }

    @Override
    public void onUndelivered(RowView row) {
        undelivered++;
        enter(row);
    }

    private void enter(RowView row) {
        misplaced += row.get(SEQUENCE) == counts[(int) row.handle()]++ ? 0 : 1;
    }

    /** Publishes until the engine refuses, and returns the rows accepted. Odd feeds publish three at a time. */
    static long publishUntilRefused(Rule rule, Publisher publisher, int feed, List<Throwable> refusals) {
        Row[] rows = {rule.newRow(), rule.newRow(), rule.newRow()};
        long accepted = 0;
        try {
            while (true) {
                if (feed % 2 == 0) {
                    publisher.publish(fill(rows[0], feed, accepted));
                    accepted++;
                } else {
                    for (int i = 0; i < rows.length; i++) {
                        fill(rows[i], feed, accepted + i);
                    }
                    publisher.publish(rows, rows.length);
                    accepted += rows.length;
                }
            }
        } catch (RuntimeException e) {
            refusals.add(e);
            return accepted;
        }
    }
}
