package io.tilefuse.cli.shell;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ArrayTableTest {
    @Test
    void planesAreNamedAndWideOnesContinueBelow() {
        String cells = "{ 1, t }, { 20, f }\n\n{ 3, t }, { null, f }\n";
        assertThat(new ArrayTable("[-1:0,5:5,9:10]").draw(cells, 24)).isEqualTo("""
                [-1,*:*,*:*]
                  │         9         10
                ──┼─────────────────────
                5 │  { 1, t }  { 20, f }

                [0,*:*,*:*]
                  │         9
                ──┼──────────
                5 │  { 3, t }

                  │           10
                ──┼─────────────
                5 │  { null, f }
                """);
    }
}
