package dev.highwater.bench;

import dev.highwater.OrderFilter;
import dev.highwater.Row;
import dev.highwater.Rule;

/** An {@link OrderFilter}. Each way in is a class with its own loop, so that none shares a call site with another. */
abstract class OurFilter implements Contender {
    final OrderFilter filter;
    final Row row;

    OurFilter(Rule.Builder builder) {
        Rule rule = builder.build();
        filter = OrderFilter.builder(rule).build();
        row = rule.newRow();
    }

    @Override
    public final void close() {
        filter.close();
    }

    static OurFilter byRow(Workload workload) {
        if (workload.hasSymbols()) {
            return new ByRowOfSymbol(workload);
        }
        return workload.isText() ? new ByRowOfText(workload) : new ByRowOfLongs(workload);
    }

    static final class ByArrays extends OurFilter {
        private boolean[] verdicts = {};

        ByArrays(Workload workload) {
            super(workload.rule());
        }

        @Override
        public long judge(RowBlock rows) {
            if (verdicts.length < rows.count) {
                verdicts = new boolean[rows.count];
            }
            return filter.offer(rows.keys, rows.orders, rows.times, verdicts, 0, rows.count);
        }
    }

    static final class ByLongs extends OurFilter {
        ByLongs(Workload workload) {
            super(workload.rule());
        }

        @Override
        public long judge(RowBlock rows) {
            long passed = 0;
            for (int i = 0; i < rows.count; i++) {
                passed += filter.offer(rows.keys[i], rows.orders[i], rows.times[i])
                                .passed()
                        ? 1
                        : 0;
            }
            return passed;
        }
    }

    static final class ByRowOfLongs extends OurFilter {
        ByRowOfLongs(Workload workload) {
            super(workload.rule());
        }

        @Override
        public long judge(RowBlock rows) {
            long passed = 0;
            for (int i = 0; i < rows.count; i++) {
                passed += filter.offer(rows.fillLongs(row, i)).passed() ? 1 : 0;
            }
            return passed;
        }
    }

    static final class ByRowOfSymbol extends OurFilter {
        ByRowOfSymbol(Workload workload) {
            super(workload.rule());
        }

        @Override
        public long judge(RowBlock rows) {
            long passed = 0;
            for (int i = 0; i < rows.count; i++) {
                passed += filter.offer(rows.fillSymbol(row, i)).passed() ? 1 : 0;
            }
            return passed;
        }
    }

    static final class ByRowOfText extends OurFilter {
        ByRowOfText(Workload workload) {
            super(workload.rule());
        }

        @Override
        public long judge(RowBlock rows) {
            long passed = 0;
            for (int i = 0; i < rows.count; i++) {
                passed += filter.offer(rows.fillText(row, i)).passed() ? 1 : 0;
            }
            return passed;
        }
    }
}
