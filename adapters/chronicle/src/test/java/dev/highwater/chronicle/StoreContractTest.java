package dev.highwater.chronicle;

import dev.highwater.OrderFilter;
import dev.highwater.Snapshot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.io.TempDir;

class StoreContractTest {
    @TempDir
    Path temporary;

    @Nested
    class InMemoryWithSnapshots extends StoreContract {
        private Snapshot saved;
        private boolean running;

        @Override
        OrderFilter resume(OrderFilter.Builder next) {
            if (running) {
                saved = filter.snapshot(new byte[0]);
                filter.close();
                running = false;
            }
            OrderFilter resumed = (saved == null ? next : next.restore(saved)).build();
            running = true;
            return resumed;
        }
    }

    @Nested
    class ChronicleAfterAClose extends StoreContract {
        @Override
        OrderFilter resume(OrderFilter.Builder next) {
            if (filter != null) {
                filter.close();
            }
            return next.store(ChronicleStore.at(temporary)).build();
        }
    }

    @Nested
    class ChronicleAfterACrash extends StoreContract {
        private int run;

        @Override
        OrderFilter resume(OrderFilter.Builder next) {
            if (filter != null) {
                try {
                    Fixtures.copy(temporary.resolve("run" + run), temporary.resolve("run" + ++run));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
                filter.close();
            }
            return next.store(ChronicleStore.at(temporary.resolve("run" + run))).build();
        }
    }
}
