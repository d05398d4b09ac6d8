package io.tilefuse.model.space;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class GridTest {
    @Test
    void cutsARegionAtTheUnitsFacesOnBothSidesOfZero() {
        assertThat(new Grid(Domain.parse("[1:4,0:9]")).cut(Domain.parse("[-4:2,5:12]")))
                .map(Domain::toString)
                .containsExactly(
                        "[-4:-4,5:9]", "[-4:-4,10:12]", "[-3:0,5:9]", "[-3:0,10:12]", "[1:2,5:9]", "[1:2,10:12]");
    }

    @Test
    void slabsFollowTheOrderOfTheCells() {
        Domain domain = Domain.parse("[0:1,3:5,0:3]");
        assertThat(Grid.slabs(domain, 9).cut(domain))
                .map(Domain::toString)
                .containsExactly("[0:0,3:4,0:3]", "[0:0,5:5,0:3]", "[1:1,3:4,0:3]", "[1:1,5:5,0:3]");
    }

    @Test
    void countsSaturate() {
        Domain huge = Domain.ofExtents(1L << 40, 1L << 40, 3);
        assertThat(huge.cells()).isEqualTo(Long.MAX_VALUE);
        assertThatThrownBy(() -> new Grid(Domain.ofExtents(2, 2, 2)).cut(huge))
                .hasMessageContaining("more than 2^31 tiles");
    }
}
