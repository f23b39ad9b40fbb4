package dev.highwater.flink;

import static org.apache.flink.table.api.DataTypes.FIELD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.highwater.Column;
import dev.highwater.Rule;
import java.time.Instant;
import java.util.Map;
import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.typeutils.runtime.kryo.KryoSerializer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.runtime.typeutils.ExternalTypeInfo;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Streams of the type that a table's {@code toDataStream} gives. */
@ExtendWith(Cluster.class)
class TableRowsTest {
    private static final TypeInformation<Row> QUOTES = ExternalTypeInfo.of(DataTypes.ROW(
            FIELD("symbol", DataTypes.STRING()),
            FIELD("sequence", DataTypes.BIGINT().notNull().bridgedTo(long.class)),
            FIELD("at", DataTypes.TIMESTAMP_LTZ(3)),
            FIELD("tags", DataTypes.ARRAY(DataTypes.STRING())),
            FIELD("any", DataTypes.RAW(Number.class, new KryoSerializer<>(Number.class, new SerializerConfigImpl())))));

    private final DataStream<Row> rows = Cluster.environment(Map.of()).fromData(QUOTES, quote(2), quote(1), quote(3));

    @Test
    void fieldThatCannotWorkIsRefusedWhenTheJobIsBuilt() {
        assertRefused(Column.int64("seq"), "at", "no field \"seq\". Use one of [symbol, sequence, at, tags, any]");
        assertRefused(Column.int64("sequence"), "when", "no field \"when\"");
        assertRefused(Column.int64("symbol"), "at", "column \"symbol\" int64 cannot hold its field");
        assertRefused(Column.string("tags"), "at", "which no column can hold");
        assertRefused(Column.int64("sequence"), "symbol", "the event time in field \"symbol\"");
    }

    @Test
    void fieldWhoseValuesMayFitIsAccepted() {
        Rule rule = Rule.builder().orderBy(Column.int64("any").ascending()).build();

        assertThatNoException().isThrownBy(() -> Highwater.filterRows(rows, rule));
    }

    @Test
    void needsOnlyTheNamesOfTheFields() {
        Rule rule = Rule.builder()
                .keyBy(Highwater.column(rows, "symbol"))
                .orderBy(Highwater.column(rows, "sequence").ascending())
                .dropLateRows()
                .build();
        var outputs = Outputs.of(Highwater.filterRows(rows, rule, "at"));
        Cluster.run(rows.getExecutionEnvironment());

        assertThat(outputs.passed()).extracting(row -> row.getField("sequence")).containsExactly(2L, 3L);
        assertThat(outputs.dropped()).extracting(Subtask::verdictOf).containsExactly("OUT_OF_ORDER");
    }

    private void assertRefused(Column order, String timeField, String message) {
        Rule rule = Rule.builder().orderBy(order.ascending()).build();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Highwater.filterRows(rows, rule, timeField))
                .withMessageContaining(message);
    }

    private static Row quote(long sequence) {
        return Row.of("a", sequence, Instant.EPOCH, null, null);
    }
}
