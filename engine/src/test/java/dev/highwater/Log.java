package dev.highwater;

import static dev.highwater.Rules.SYMBOL;

import java.util.ArrayList;
import java.util.List;

/** A listener that writes one line for each thing it hears. Any thread may take them. */
class Log implements Listener {
    private final List<String> lines = new ArrayList<>();

    /** The lines since the last call. */
    final synchronized List<String> take() {
        List<String> taken = List.copyOf(lines);
        lines.clear();
        return taken;
    }

    final synchronized void add(String line) {
        lines.add(line);
    }

    @Override
    public void onRow(RowView row, Verdict verdict) {
        add(verdict + " " + row.get(SYMBOL) + (row.isLate() ? " late" : "") + (row.isRestart() ? " restart" : ""));
    }

    @Override
    public void onWatermark(long watermark) {
        add("watermark " + watermark);
    }

    @Override
    public void onExpired(Values key, Values maximum) {
        add("expired " + key.get(SYMBOL));
    }

    @Override
    public void onForgotten(Values key, Values maximum) {
        add("forgotten " + key.get(SYMBOL));
    }

    @Override
    public void onReset() {
        add("reset");
    }
}
