package dev.highwater.bench.run;

import dev.highwater.bench.Contender;
import dev.highwater.bench.Entrant;
import dev.highwater.bench.RowBlock;
import dev.highwater.bench.SerialFilter;
import dev.highwater.bench.Workload;
import java.io.IOException;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** What three different rules cost each other in one JVM, whose compiler sees them all. Each has its own loop. */
final class SharedJvm {
    private static final String TOGETHER = "together";
    private static final int ROUNDS = 5;
    private static final int WARM_UP_MILLIONS = 8;
    private static final int TIMED_MILLIONS = 4;

    private enum Tenant {
        LONGS("hot", "A long key and a long order, as three longs"),
        TEXT("text", "A text key and two order columns, as a `Row`"),
        SERIAL("hot", "A long key and a serial order with `dropTies` and a lateness, as a `Row`");

        final String workload;
        final String label;

        Tenant(String workload, String label) {
            this.workload = workload;
            this.label = label;
        }
    }

    private static final class Lane {
        final RowBlock rows;
        final Contender contender;
        long passed;
        long nanos;

        Lane(Tenant tenant, Effort effort) {
            Workload workload = effort.scale(Workload.named(tenant.workload));
            rows = new RowBlock(workload, effort.blockRows());
            contender = switch (tenant) {
                case LONGS -> Entrant.LONGS.create(workload);
                case TEXT -> Entrant.ROW.create(workload);
                case SERIAL -> new SerialFilter(workload);
            };
        }

        void takeTurn(boolean timed) {
            rows.next();
            long start = System.nanoTime();
            passed += contender.judge(rows);
            nanos += timed ? System.nanoTime() - start : 0;
        }
    }

    private SharedJvm() {}

    static String measure(Effort effort) throws IOException, InterruptedException {
        List<Tenant> tenants = List.of(Tenant.values());
        String[] subjects = Stream.concat(tenants.stream().map(Tenant::name), Stream.of(TOGETHER))
                .toArray(String[]::new);
        List<List<Samples>> results = Probe.SHARED_JVM.rounds(effort, ROUNDS, subjects);
        var table = new Table("Million rows a second", "Workload", "Alone", "Together", "Together over alone");
        for (int i = 0; i < tenants.size(); i++) {
            Tenant tenant = tenants.get(i);
            List<Samples> alone = results.get(i);
            List<Samples> together = results.get(tenants.size()).subList(2 * i, 2 * i + 2);
            Probe.require(together.get(1).sameAs(alone.get(1)), tenant + " passed other rows beside the other rules");
            table.row(
                    tenant.label,
                    "`" + tenant.workload + "`",
                    alone.get(0).toString(),
                    together.get(0).toString(),
                    together.get(0).over(alone.get(0)).toString());
        }
        return table.toString();
    }

    /** For each rule that the subject names: million rows a second, and the count of rows passed. */
    static double[] probe(Effort effort, String subject) {
        List<Lane> lanes = Stream.of(Tenant.values())
                .filter(tenant -> subject.equals(TOGETHER) || subject.equals(tenant.name()))
                .map(tenant -> new Lane(tenant, effort))
                .toList();
        int timedBlocks = effort.blocks(TIMED_MILLIONS);
        try {
            for (int block = 0; block < effort.blocks(WARM_UP_MILLIONS); block++) {
                lanes.forEach(lane -> lane.takeTurn(false));
            }
            for (Lane lane : lanes) {
                for (int block = 0; block < timedBlocks; block++) {
                    lane.takeTurn(true);
                }
            }
        } finally {
            lanes.forEach(lane -> lane.contender.close());
        }
        return lanes.stream()
                .flatMapToDouble(lane -> DoubleStream.of(
                        1000.0 * timedBlocks * lane.rows.count / (double) lane.nanos, (double) lane.passed))
                .toArray();
    }
}
