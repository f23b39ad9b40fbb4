package dev.highwater.tools;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ExplainTest {
    @Test
    void namesTheKeyTheMaximumAndTheDecidingColumn() {
        Run run = Run.of(
                "a,b,x,y\np,q,100,5\n\np,q,100,4\np,q,100,5\np,q,1,0\n",
                "explain --key a,b --order x,y --ties drop --reset-fall 90");

        assertThat(run.succeeds().out()).isEqualTo("""
                row,verdict,watermark,key,maximum,column,order,reason
                1,pass,,p|q,,,100|5,
                2,out_of_order,,p|q,100|5,y,100|4,ranks below the maximum
                3,duplicate,,p|q,100|5,,100|5,equals the maximum
                4,pass,,p|q,100|5,x,1|0,restarted counter
                """);
    }

    @Test
    void saysWhenANullPutTheRowOutOfOrder() {
        Run run = Run.of("x,y\n1,5\n1,\n0,\n", "explain --order x,y");

        assertThat(run.succeeds().column(7))
                .containsExactly("", "the order value is null and so ranks lowest", "ranks below the maximum");
    }

    @Test
    void unreadableRowsKeepTheirPlaceAtBothEnds() {
        Run run = Run.of("v\nx\n1\ny\nz\n", "explain --order v --type v=long");

        assertThat(run.verdicts()).containsExactly("invalid", "pass", "invalid", "invalid");
        assertThat(run.column(0)).containsExactly("1", "2", "3", "4");
        assertThat(run.out()).contains("stdin:5");
    }

    @Test
    void usersTextCannotActAsAFormula() {
        Run run = Run.of("k,=v\n=1+1,-5\n@x,1\n-2+3,1\n@x,0\n", "explain --key k --order =v")
                .succeeds();

        assertThat(run.column(3)).containsExactly("'=1+1", "'@x", "'-2+3", "'@x");
        assertThat(run.column(5)).containsExactly("", "", "", "'=v");
        assertThat(run.column(6)).startsWith("-5");
    }

    @Test
    void oversizeKeyIsAnUnreadableRow() {
        Run run = Run.of(
                "k,v\na,2\n" + "x".repeat(3_500) + ",1\n" + "x".repeat(5_000) + ",1\n" + "x".repeat(1 << 20)
                        + ",1\na,1\n",
                "explain --key k --order v");

        assertThat(run.verdicts()).containsExactly("pass", "pass", "invalid", "invalid", "out_of_order");
    }

    @Test
    void partitionPastTheLimitIsAnUnreadableRow() {
        StringBuilder csv = new StringBuilder("p,t\n");
        for (int i = 0; i <= 1024; i++) {
            csv.append(i).append(",1\n");
        }
        Run run = Run.of(csv + "0,2\n", "explain --order t --time t --time-unit s --partition p");

        assertThat(run.verdicts()).endsWith("pass", "invalid", "pass");
    }

    @Test
    void emptyInputGivesOnlyTheHeader() {
        assertThat(Run.of("", "explain --order v").succeeds().out()).hasLineCount(1);
    }
}
