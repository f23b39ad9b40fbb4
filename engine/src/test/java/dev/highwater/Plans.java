package dev.highwater;

import dev.highwater.internal.core.Setup;
import dev.highwater.internal.core.Sink;
import dev.highwater.internal.rule.Plan;

/** What the tests of an internal package need to make one of its parts alone. */
public final class Plans {
    public static final Plan BY_NUMBER = of(Rules.byNumber());
    public static final Setup PLAIN = setup(null);
    public static final Setup WITH_STORE = setup(new MemoryStore());

    private Plans() {}

    public static Plan of(Rule.Builder rule) {
        return rule.build().plan();
    }

    private static Setup setup(Store store) {
        return new Setup(BY_NUMBER, 0, false, 0, 0, null, store, () -> {}, null, Sink.NONE);
    }
}
