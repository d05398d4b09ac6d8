package io.tilefuse.storage.tiles;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Summary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SummariesTest {
    private static Summary of(double... values) {
        return Summaries.of(new Channel(Atom.DOUBLE, values, null));
    }

    private static long bits(double value) {
        return Double.doubleToRawLongBits(value);
    }

    @ParameterizedTest
    @EnumSource(Atom.class)
    void agreesWithStreamsOverTheCellsThatArePresent(Atom type) {
        Random random = new Random(7);
        byte[] present = new byte[20_000];
        Channel channel =
                new Channel(type, Channel.allocate(type, present.length).values(), present);
        List<Long> cells = new ArrayList<>();
        for (int cell = 0; cell < present.length; cell++) {
            if (random.nextInt(4) > 0) {
                present[cell] = 1;
                long integer = type == Atom.BOOL ? random.nextInt(2) : random.nextLong();
                channel.set(cell, type.isFloating() ? bits(random.nextInt(-9999, 9999) / 8.0) : integer);
                cells.add(channel.get(cell));
            }
        }
        Comparator<Long> integers = type == Atom.UINT64 ? Long::compareUnsigned : Long::compare;
        cells.sort(type.isFloating() ? Comparator.comparingDouble(type::toDouble) : integers);
        long sum = type.isFloating()
                ? bits(cells.stream().mapToDouble(type::toDouble).sum())
                : cells.stream().mapToLong(cell -> cell).sum();
        assertThat(Summaries.of(channel))
                .isEqualTo(new Summary(cells.size(), 0, cells.get(0), cells.get(cells.size() - 1), sum));
    }

    @Test
    void nanIsCountedApartAndZeroHasASign() {
        assertThat(of(0.0, -0.0)).isEqualTo(new Summary(2, 0, bits(-0.0), bits(0.0), bits(0.0)));
        assertThat(of(Double.NaN, -1, -3)).isEqualTo(new Summary(3, 1, bits(-3), bits(-1), bits(Double.NaN)));
        assertThat(of(Double.NaN))
                .isEqualTo(new Summary(1, 1, Atom.DOUBLE.greatest(), Atom.DOUBLE.least(), bits(Double.NaN)));
    }

    @Test
    void aLongSumStaysAccurate() {
        double[] tenths = new double[1 << 20];
        Arrays.fill(tenths, 0.1);
        assertThat(Double.longBitsToDouble(of(tenths).sum()) / (0.1 * tenths.length))
                .isBetween(1 - 1e-13, 1 + 1e-13);
    }

    @ParameterizedTest
    @EnumSource(names = {"CHAR", "OCTET"})
    void aLateExtremeIsFoundInEachByteOfAWord(Atom type) {
        for (int place = 3000; place < 3008; place++) {
            for (int odd : new int[] {99, 101}) {
                Channel channel = Channel.filled(type, 5000, 100);
                channel.set(place, odd);
                assertThat(Summaries.of(channel))
                        .isEqualTo(new Summary(5000, 0, Math.min(odd, 100), Math.max(odd, 100), 4999 * 100 + odd));
            }
        }
    }
}
