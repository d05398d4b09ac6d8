package io.tilefuse.formats.cells;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.tile.Channel;
import java.util.Random;
import java.util.function.DoubleSupplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CodingTest {
    private static final double[] NEAR_THE_EDGES = {
        -9999, -129, -1, -0.0, 0, 0.1, 1, 2, 3, 99, 100, 101, 255, 65_535, 1e20
    };

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "BOOL")
    void theCellsThatArePresentAreThoseThatPassEveryTest(Atom type) {
        Random random = new Random(type.name().hashCode());
        DoubleSupplier number = () -> NEAR_THE_EDGES[random.nextInt(NEAR_THE_EDGES.length)];
        for (int round = 0; round < 300; round++) {
            Coding coding = Coding.NONE.marking(type, number.getAsDouble()).markingAround(type, number.getAsDouble());
            coding = round % 3 == 0 ? coding.within(0.1, number.getAsDouble()) : coding;
            Channel cells = Channel.allocate(type, 60);
            for (int cell = 0; cell < cells.length(); cell++) {
                double value = type.isFloating() && random.nextInt(20) == 0 ? Double.NaN : number.getAsDouble();
                cells.set(cell, cell > 0 && random.nextBoolean() ? cells.get(cell - 1) : type.fromDouble(value));
            }

            byte[] present = coding.presence(cells);

            for (int cell = 0; cell < cells.length(); cell++) {
                assertThat(present == null || present[cell] == 1)
                        .as("%s under %s", type.toDouble(cells.get(cell)), coding)
                        .isEqualTo(passes(coding, type, cells.get(cell)));
            }
        }
    }

    private static boolean passes(Coding coding, Atom type, long bits) {
        double value = type.toDouble(bits);
        return value >= coding.least()
                && value <= coding.greatest()
                && !coding.blur().has(value)
                && coding.marks().stream()
                        .noneMatch(mark -> type.isFloating() ? type.toDouble(mark) == value : mark == bits);
    }
}
