package io.tilefuse.storage.tiling;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeclusteringTest {
    @Test
    void theCurveVisitsEachPointOfASquareOnceAndStepsBetweenNeighbours() {
        long[][] path = new long[32 * 32][];
        for (int n = 0; n < path.length; n++) {
            path[(int) HilbertCurve.position(n / 32, n % 32)] = new long[] {n / 32, n % 32};
        }
        assertThat(Arrays.asList(path)).doesNotContainNull();
        for (int n = 1; n < path.length; n++) {
            assertThat(Math.abs(path[n][0] - path[n - 1][0]) + Math.abs(path[n][1] - path[n - 1][1]))
                    .isOne();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [0:9,0:9]     | [0:9,0:9]     | [-40:39,-40:39]  | [-40:39,-40:39]
            [0:9,0:9,0:2] | [0:9,0:9,0:2] | [0:79,0:79,0:2]  | [0:79,0:79,0:2]
            [0:63,0:9]    | [0:0,0:9]     | [0:63,0:9]       | [0:63,0:9]
            [0:0,0:0,0:0] | [0:0,0:0,0:0] | [0:99,0:99,0:99] | [5:5,8:15,8:15]
            [0:0,0:0,0:0] | [0:0,0:0,0:0] | [0:99,0:99,0:99] | [3:66,7:7,9:9]
            """)
    void sixtyFourTilesAreDealtEvenly(String grid, String tile, String domain, String window) {
        Declustering dealer = new Declustering(new Grid(Domain.parse(grid)), Domain.parse(domain), 0);
        assertThat(new Grid(Domain.parse(tile))
                        .cut(Domain.parse(window)).stream()
                                .collect(Collectors.groupingBy(box -> dealer.storeOf(box, 4), Collectors.counting())))
                .isEqualTo(Map.of(0, 16L, 1, 16L, 2, 16L, 3, 16L));
    }
}
