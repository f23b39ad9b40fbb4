package dev.highwater.internal.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.internal.rule.Shape;
import java.lang.invoke.MethodHandles;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StamperTest {
    private final Stamper<Object> stamper = new Stamper<>(Object.class, StampedSample.class);

    @Test
    void eachShapeHasOneCopyThatSeesItAsAConstant() {
        Object first = stamper.create(shape(1));

        assertThat(((Supplier<?>) first).get()).isEqualTo(shape(1));
        assertThat(stamper.create(shape(1))).hasSameClassAs(first);
        assertThat(((Supplier<?>) stamper.create(shape(2))).get()).isEqualTo(shape(2));
    }

    @Test
    void templateRunsAsItIsWithNoShapeOrAfterTooMany() {
        assertThat(stamper.create(null)).isExactlyInstanceOf(StampedSample.class);
        assertThat(IntStream.range(0, 200).mapToObj(i -> stamper.create(shape(i))))
                .filteredOn(made -> made.getClass().isHidden())
                .hasSize(128);
    }

    private static Shape shape(int keyWords) {
        return new Shape(keyWords, 1, 0, 0, 0);
    }
}

final class StampedSample implements Supplier<Shape> {
    private static final Shape STAMPED = Stamper.shapeOf(MethodHandles.lookup());

    @Override
    public Shape get() {
        return STAMPED;
    }
}
