package dev.highwater.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Each flag reaches the rule. A table is a header and rows; beside it are the verdicts, or verdict@watermark. */
class RuleFlagsTest {
    private static final String TIMED = "--key id --order v --time t --time-unit s ";

    @TestFactory
    Stream<DynamicTest> order() {
        return Stream.of(
                rule("one key by default", "--order v", "v 20 19 20 21", "pass out_of_order pass pass"),
                rule("ties", "--order v --ties drop", "v 3 3 3.0 4", "pass duplicate duplicate pass"),
                rule(
                        "repeated flags",
                        "--key a --key b --order v",
                        "a,b,v x,yz,2 xy,z,1 x,yz,1",
                        "pass pass out_of_order"),
                rule(
                        "directions",
                        "--order a:desc --order b:asc",
                        "a,b 5,1 5,0 4,0 5,9",
                        "pass out_of_order pass out_of_order"),
                rule("text keys", "--key id --order v", "id,v 01,9 1,8", "pass pass"),
                rule("typed keys", "--key id --order v --type id=int", "id,v 01,9 1,8", "pass out_of_order"),
                rule(
                        "exact numbers",
                        "--order v",
                        "v 2 10.5 9223372036854775809 9223372036854775808",
                        "pass pass pass out_of_order"),
                rule("numbers as text", "--order v --type v=string", "v 9 10", "pass out_of_order"),
                rule("instants", "--order v", "v 2025-05-01T09:00:00Z 2025-05-01T10:00:00+02:00", "pass out_of_order"),
                rule("first value decides", "--key id --order v", "id,v a, a,9 a,10 a,ten", "pass pass pass invalid"),
                rule("serial", "--order v --type v=serial8", "v 250 3 251 256", "pass pass out_of_order invalid"),
                rule("restart", "--order v --reset-fall 50", "v 80 31 30 29", "pass out_of_order pass out_of_order"),
                rule("typed restart", "--order v --type v=short --reset-fall 50", "v 80 1 40000", "pass pass invalid"),
                rule("key limit", "--key id --order v --max-keys 1", "id,v a,1 b,1 a,2", "pass full pass"),
                rule("odd names", "--key @id --order a\\,b", "@id,\"a,b\" x,2 x,1", "pass out_of_order"),
                rule(
                        "decimal comma",
                        "--order v --decimal-comma --delimiter ;",
                        "v 1,500 1,6 1,55",
                        "pass pass out_of_order"));
    }

    @TestFactory
    Stream<DynamicTest> time() {
        return Stream.of(
                rule("expiry", TIMED + "--expiry 1m", "id,v,t a,9,0 a,1,59 a,1,119", "pass@0 out_of_order@59 pass@119"),
                rule("never", TIMED + "--expiry never", "id,v,t a,9,0 a,1,999999", "pass@0 out_of_order@999999"),
                rule(
                        "renew",
                        TIMED + "--expiry 1m --renew passed",
                        "id,v,t a,9,0 a,1,59 a,1,60",
                        "pass@0 out_of_order@59 pass@60"),
                rule("late kept", TIMED + "--lateness 0.5m", "id,v,t a,1,100 b,1,69", "pass@70 pass@70"),
                rule(
                        "late dropped",
                        TIMED + "--lateness 30s --late drop",
                        "id,v,t a,1,100 b,1,69 b,1,70",
                        "pass@70 late@70 pass@70"),
                rule("unreadable time", TIMED.strip(), "id,v,t a,1,7 a,2, a,1,8", "pass@7 invalid@7 pass@8"),
                rule(
                        "declared",
                        TIMED + "--partition p --partitions e,w",
                        "id,v,t,p a,1,40,e a,2,25,w",
                        "pass@ pass@25"),
                rule(
                        "joining",
                        TIMED + "--partition p",
                        "id,v,t,p a,1,40,e a,2,25, a,3,90,e",
                        "pass@40 pass@40 pass@40"),
                rule(
                        "idle",
                        TIMED + "--partition p --partitions e,w --idle 5s --clock c",
                        "id,v,t,p,c a,1,40,e,0 a,2,41,e,4 a,3,42,e,5",
                        "pass@ pass@ pass@42"),
                rule("lull", TIMED + "--lull 3s --clock c", "id,v,t,c a,1,40,0 a,2,40,10", "pass@40 pass@47"),
                rule(
                        "ahead",
                        TIMED + "--max-ahead 1h --clock c",
                        "id,v,t,c a,1,3600,0 a,2,3601,0",
                        "pass@3600 future@3600"),
                rule("wall clock", "--order t --time t --max-ahead 1d", "t 2020-01-01 2200-01-01", "pass future"),
                rule("zone", "--order t --time t --zone +02:00", "t 2025-05-01T09:00:00", "pass@2025-05-01T07:00:00Z"),
                rule(
                        "pattern",
                        "--order t --time t --time-format dd.MM.yyyy",
                        "t 02.01.2025",
                        "pass@2025-01-02T00:00:00Z"),
                rule(
                        "inferred unit",
                        "--order t --time t --lateness 1s",
                        "t 1746090000000 17",
                        "pass@1746089999000 invalid@1746089999000"));
    }

    private static DynamicTest rule(String name, String flags, String table, String expected) {
        return dynamicTest(name, () -> {
            Run run =
                    Run.of(table.replace(' ', '\n') + "\n", "explain " + flags).succeeds();
            String[] seen = run.verdicts().toArray(String[]::new);
            for (int i = 0; i < seen.length && expected.contains("@"); i++) {
                seen[i] += "@" + run.column(2).get(i);
            }
            assertThat(String.join(" ", seen)).isEqualTo(expected);
        });
    }
}
