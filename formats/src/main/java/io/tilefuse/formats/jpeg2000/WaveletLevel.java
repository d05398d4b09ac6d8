package io.tilefuse.formats.jpeg2000;

import io.tilefuse.model.StopSignal;

/**
 * One level of a band. It starts with the coarser level at its even rows and columns, and its three subbands between
 * them. Lifting turns those into samples: in each stage, every other place changes by what its two neighbours hold.
 */
abstract sealed class WaveletLevel permits IntegerLevel, RealLevel {
    final SampleBox box;

    WaveletLevel(SampleBox box) {
        this.box = box;
    }

    /** Sets a run of places, which lie {@code stride} apart, from twice their quantized values. */
    abstract void fill(int at, int stride, int[] doubled, int from, int count, float step);

    /** Sets every other place from a run of the coarser level, which is of the same kind. */
    abstract void take(int at, WaveletLevel coarser, int from, int count);

    /** How many stages there are. The first changes the even places, and then odd and even take turns. */
    abstract int stages();

    /** Changes a run of places by their neighbours, which lie these distances away. */
    abstract void lift(int stage, int at, int stride, int count, int before, int after);

    abstract void halve();

    /** The first three bands may hold a brightness, which is this one, and two differences of colours. */
    abstract void restoreColours(WaveletLevel second, WaveletLevel third);

    /** The samples, row by row. */
    abstract int[] rounded();

    /** Where a place of a subband lies. */
    final int placeOf(long row, long column, int orientation) {
        return (int) ((2 * row + (orientation >> 1) - box.top()) * box.width()
                + 2 * column
                + (orientation & 1)
                - box.left());
    }

    /** Takes in the coarser level, and undoes the wavelet along the rows and then along the columns. */
    final void compose(WaveletLevel coarser) {
        SampleBox low = coarser.box;
        for (int row = 0; row < low.height(); row++) {
            take(placeOf(low.top() + row, low.left(), 0), coarser, row * low.width(), low.width());
        }
        int width = box.width();
        int height = box.height();
        for (int row = 0; row < height && width > 1; row++) {
            liftRow(row * width, width);
        }
        halveIfAloneAndOdd(width, box.left());
        for (int stage = 0; stage < stages() && height > 1; stage++) {
            StopSignal.check();
            for (int row = (int) ((stage ^ box.top()) & 1); row < height; row += 2) {
                lift(stage, row * width, 1, width, row == 0 ? width : -width, row == height - 1 ? -width : width);
            }
        }
        halveIfAloneAndOdd(height, box.top());
    }

    /** Past either end, the row is its own mirror image. */
    private void liftRow(int start, int width) {
        for (int stage = 0; stage < stages(); stage++) {
            int first = (int) ((stage ^ box.left()) & 1);
            if (first == 0) {
                lift(stage, start, 2, 1, 1, 1);
            }
            lift(stage, start + 2 - first, 2, (width - 2 + first) / 2, -1, 1);
            if ((width - 1) % 2 == first) {
                lift(stage, start + width - 1, 2, 1, -1, -1);
            }
        }
    }

    private void halveIfAloneAndOdd(int extent, long start) {
        if (extent == 1 && start % 2 == 1) {
            halve();
        }
    }
}
