package dev.highwater.flink;

import static dev.highwater.flink.Tick.expiringAfter;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.Judge;
import dev.highwater.Rule;
import dev.highwater.StateException;
import dev.highwater.Verdict;
import dev.highwater.WatermarkPolicy;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Properties;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.streaming.util.OperatorSnapshotUtil;
import org.junit.jupiter.api.Test;

/** The files under {@code v1} were written by the first release. Every later one must read them, and {@code v2}, as they are. */
class FormatTest {
    private static final ClassLoader LOADER = FormatTest.class.getClassLoader();

    private final Rule rule = expiringAfter(100).build();

    @Test
    void readsVersion1KeysAndHashesThemTheSame() throws IOException {
        Key saved = restored("key", new KeySerializer()).deserialize(bytes("key.value"));
        Key made = new RuleKeySelector<>(rule, Tick::fill).getKey(new Tick(0, "ACME Corporation", 0, 0));

        assertThat(saved).isEqualTo(made);
        assertThat(made.hashCode()).isEqualTo(Integer.parseInt(fixture("key.hash")));
        assertThat(new Key(new long[] {42}).hashCode()).isEqualTo(Integer.parseInt(fixture("key.hash.of.42")));
    }

    @Test
    void readsVersion1States() throws IOException {
        TypeSerializer<long[]> serializer = restored("state", new StateSerializer(rule));
        var judge = new Judge(rule);

        assertThat(judge.deadline(serializer.deserialize(bytes("state.value")))).isEqualTo(1100);
        assertThat(verdict(41, serializer.deserialize(bytes("state.value")))).isEqualTo(Verdict.OUT_OF_ORDER);
        assertThat(verdict(42, serializer.deserialize(bytes("state.value")))).isEqualTo(Verdict.PASS);
    }

    /** It holds "ACME Corporation" at 42, seen at 1000, and "b" at 7, seen at 1020; Flink's watermark was 1049. */
    @Test
    void restoresAVersion1Subtask() throws Exception {
        Path file = Path.of(FormatTest.class.getResource("v1/subtask.bin").toURI());
        try (var task = Subtask.restore(
                expiringAfter(100).dropLateRows(), OperatorSnapshotUtil.readStateHandle(file.toString()))) {
            assertThat(task.offer("c", 1, 1049)).isEqualTo("LATE");
            assertThat(task.offer("ACME Corporation", 41, 1050)).isEqualTo("OUT_OF_ORDER");
            task.watermark(1118);
            assertThat(task.harness.numKeyedStateEntries()).isEqualTo(2);
            task.watermark(1119);
            assertThat(task.harness.numKeyedStateEntries()).isOne();
        }
    }

    /** It holds "a" at 5, seen at 1000, silent and suspecting 50, and "b" at 7, seen at 1015; Flink's watermark was 1019. */
    @Test
    void restoresASubtaskWhoseKeysHaveNotes() throws Exception {
        Rule.Builder noting =
                expiringAfter(100).silentAfter(Duration.ofMillis(10)).maxJump(10);
        Path file = Path.of(FormatTest.class.getResource("v2/subtask.bin").toURI());
        try (var task = Subtask.restore(noting, OperatorSnapshotUtil.readStateHandle(file.toString()))) {
            assertThat(task.offer("a", 51, 1020)).isEqualTo("PASS");
            task.watermark(1024);

            assertThat(task.silences())
                    .extracting(news -> news.key().getField("symbol") + " " + news.kind())
                    .containsExactly("a RESUMED", "b SILENT");
        }
    }

    @Test
    void refusesALaterVersion() {
        for (var snapshot :
                new TypeSerializerSnapshot<?>[] {new KeySerializer.Snapshot(), new StateSerializer.Snapshot()}) {
            assertThatThrownBy(() -> snapshot.readSnapshot(2, new DataInputDeserializer(), LOADER))
                    .isInstanceOf(StateException.class)
                    .hasMessageContaining("format version 2");
        }
    }

    /** The heap backend copies a state that a running checkpoint still needs, before the judge overwrites it. */
    @Test
    void copiesStatesDeeplyAndAtTheirLongest() throws IOException {
        var serializer = new StateSerializer(rule);
        long[] state = new long[8193];
        state[8192] = -1;
        var written = new DataOutputSerializer(16);
        var copied = new DataOutputSerializer(16);
        serializer.serialize(state, written);
        serializer.copy(new DataInputDeserializer(written.getCopyOfBuffer()), copied);

        assertThat(serializer.copy(state)).isEqualTo(state).isNotSameAs(state);
        assertThat(serializer.deserialize(new DataInputDeserializer(copied.getCopyOfBuffer())))
                .isEqualTo(state);
    }

    private Verdict verdict(long sequence, long[] state) {
        var judge = new Judge(rule);
        new RowLoader<>(rule, judge, Tick::fill).read(new Tick(0, "ACME Corporation", sequence, 0), 1000);
        judge.judge(state, 1000, WatermarkPolicy.NONE);
        return judge.verdict();
    }

    private static <T> TypeSerializer<T> restored(String name, TypeSerializer<T> current) throws IOException {
        TypeSerializerSnapshot<T> saved =
                TypeSerializerSnapshot.readVersionedSnapshot(bytes(name + ".snapshot"), LOADER);
        assertThat(current.snapshotConfiguration()
                        .resolveSchemaCompatibility(saved)
                        .isIncompatible())
                .isFalse();
        return saved.restoreSerializer();
    }

    private static DataInputDeserializer bytes(String name) throws IOException {
        return new DataInputDeserializer(HexFormat.of().parseHex(fixture(name)));
    }

    private static String fixture(String name) throws IOException {
        try (InputStream in = FormatTest.class.getResourceAsStream("v1/serializers.properties")) {
            var properties = new Properties();
            properties.load(in);
            return properties.getProperty(name);
        }
    }
}
