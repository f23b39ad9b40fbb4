package dev.highwater;

import static dev.highwater.Rules.KEY;
import static dev.highwater.Rules.SEQUENCE;
import static dev.highwater.Rules.byNumber;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SnapshotCostTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    @ParameterizedTest
    @CsvSource({"0, false, 10000", "1, false, 10000", "1, true, 10000", "1000, true, 160000", "200000, true, 7200000"})
    void allocationFollowsTheNumberOfKeys(int keys, boolean partitioned, long bytes) {
        Rule.Builder builder = byNumber().expireAfter(Duration.ofHours(1));
        Rule rule = (partitioned ? builder.partitions(0) : builder).build();
        Row row = rule.newRow();
        try (OrderFilter filter = OrderFilter.builder(rule).build()) {
            for (int i = 0; i < keys; i++) {
                row.set(KEY, i).set(SEQUENCE, i).eventTime(0);
                filter.offer(partitioned ? row.partition(0) : row);
            }
            // The first snapshot loads classes.
            assertThat(filter.snapshot(new byte[0]).keyCount()).isEqualTo(keys);

            long before = THREADS.getCurrentThreadAllocatedBytes();
            filter.snapshot(new byte[0]);
            assertThat(THREADS.getCurrentThreadAllocatedBytes() - before).isLessThan(bytes);
        }
    }
}
