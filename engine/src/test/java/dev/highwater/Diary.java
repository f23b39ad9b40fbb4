package dev.highwater;

import static dev.highwater.Rules.SEQUENCE;

import java.util.ArrayList;
import java.util.List;

/** Notes in a few words what a filter reports of a rule whose last order column is {@link Rules#SEQUENCE}. */
class Diary implements Listener {
    private final List<String> lines = new ArrayList<>();

    /** What has been reported since this was last called. */
    final List<String> take() {
        List<String> taken = List.copyOf(lines);
        lines.clear();
        return taken;
    }

    @Override
    public void onRow(RowView row, Verdict verdict) {
        lines.add(row.get(SEQUENCE) + (verdict.passed() ? "" : " " + verdict));
    }

    @Override
    public void onUndelivered(RowView row) {
        lines.add(row.get(SEQUENCE) + " undelivered");
    }

    @Override
    public void onLoss(Values key, Values session, long first, long last) {
        lines.add("lost " + first + "-" + last);
    }

    @Override
    public void onGap(Values key, Values session, long first, long last, long attempt) {
        lines.add("ask " + first + "-" + last + " #" + attempt);
    }

    @Override
    public void onSilent(Values key, Values maximum, long since) {
        lines.add("silent " + since);
    }

    @Override
    public void onSilenceEnded(Values key, long eventTime) {
        lines.add("silence ended " + eventTime);
    }

    @Override
    public void onResumedAt(Values key, Values maximum) {
        lines.add("resumed at " + maximum.get(SEQUENCE));
    }

    @Override
    public void onSnapshot(Snapshot snapshot) {
        lines.add("snapshot of " + snapshot.rowsHeld());
    }
}
