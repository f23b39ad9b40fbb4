package dev.highwater.flink;

import dev.highwater.Verdict;
import java.util.Map;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.jspecify.annotations.Nullable;

/**
 * A record that did not pass, and why. Exactly one of the verdict and the error is null.
 *
 * @param value the record, unchanged
 * @param verdict what the rule decided, or null if the record could not be read
 * @param error why the record could not be read, or null if it could
 * @param <T> the type of the record
 */
public record Dropped<T>(
        T value, @Nullable Verdict verdict, @Nullable String error) {

    /** The Flink type of dropped records, which needs no Kryo unless the records themselves do. */
    @SuppressWarnings("unchecked")
    public static <T> TypeInformation<Dropped<T>> typeOf(TypeInformation<T> values) {
        return Types.POJO(
                (Class<Dropped<T>>) (Class<?>) Dropped.class,
                Map.of("value", values, "verdict", Types.ENUM(Verdict.class), "error", Types.STRING));
    }
}
