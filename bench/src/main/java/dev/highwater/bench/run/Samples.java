package dev.highwater.bench.run;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** One figure from each round. */
final class Samples {
    private final List<Double> values = new ArrayList<>();

    void add(double value) {
        values.add(value);
    }

    double median() {
        List<Double> sorted = values.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }

    /** Each round's figure divided by the other's from the same round. */
    Samples over(Samples other) {
        var ratios = new Samples();
        for (int i = 0; i < Math.min(values.size(), other.values.size()); i++) {
            ratios.add(values.get(i) / other.values.get(i));
        }
        return ratios;
    }

    boolean sameAs(Samples other) {
        return values.equals(other.values);
    }

    /** The median, then the lowest and the highest. */
    @Override
    public String toString() {
        String spread =
                " (" + Table.number(Collections.min(values)) + "–" + Table.number(Collections.max(values)) + ")";
        return Table.number(median()) + (values.size() > 1 ? spread : "");
    }
}
