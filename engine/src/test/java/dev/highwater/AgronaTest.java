package dev.highwater;

import static dev.highwater.Rules.byNumber;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.agrona.DirectBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EnabledIfSystemProperty(named = "agrona2", matches = ".+", disabledReason = "runs in the build's pass on Agrona 2")
class AgronaTest {
    @Test
    void thisPassRunsOnAgrona2() {
        assertThat(DirectBuffer.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .getPath())
                .endsWith("agrona-" + System.getProperty("agrona2") + ".jar");
    }

    @Test
    void missingFlagIsNamed() throws Exception {
        assertThat(ChildJvm.run(List.of(), WithoutFlag.class))
                .contains("--add-exports java.base/jdk.internal.misc=ALL-UNNAMED");
    }

    static final class WithoutFlag {
        public static void main(String[] arguments) {
            try {
                OrderFilter.builder(byNumber().build()).build().close();
            } catch (IllegalStateException e) {
                System.out.println(e.getMessage());
            }
        }
    }
}
