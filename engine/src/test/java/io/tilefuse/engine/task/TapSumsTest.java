package io.tilefuse.engine.task;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.remap.TapTable;
import io.tilefuse.model.tile.Channel;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TapSumsTest {
    private static final int CELLS = 30;
    private static final int TARGETS = 200;

    @ParameterizedTest
    @ValueSource(ints = {1, 4, 11})
    void meansOfOnePartAreThoseOfKeptSums(int maps) {
        Random random = new Random(maps);
        TapTable.TapWriter writer = new TapTable.TapWriter(TARGETS, 0);
        for (int target = 0; target < TARGETS; target++) {
            for (int taps = random.nextInt(5); taps > 0; taps--) {
                writer.add(random.nextInt(CELLS), random.nextInt(4) == 0, random.nextDouble() - 0.1);
            }
            writer.endTarget();
        }
        float[] special = {Float.NaN, Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, -0f};
        float[] values = new float[maps * CELLS];
        for (int n = 0; n < values.length; n++) {
            values[n] = random.nextInt(4) == 0 ? special[random.nextInt(special.length)] : random.nextFloat();
        }

        TapSums sums = new TapSums(maps * TARGETS, 0);
        sums.add(writer.table(), new Channel(Atom.FLOAT, values, null));
        double[] kept = sums.results();
        float[] expected = new float[kept.length];
        for (int n = 0; n < kept.length; n++) {
            expected[n] = (float) kept[n];
        }

        float[] means = new float[kept.length];
        TapSums.means(writer.table(), values, means);
        assertThat(means).isEqualTo(expected);
    }
}
