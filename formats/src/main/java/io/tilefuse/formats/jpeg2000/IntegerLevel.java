package io.tilefuse.formats.jpeg2000;

import java.util.Arrays;

/** A level under the 5/3 wavelet, which loses nothing. */
final class IntegerLevel extends WaveletLevel {
    private final int[] values;

    IntegerLevel(SampleBox box) {
        super(box);
        values = new int[(int) box.count()];
    }

    @Override
    void fill(int at, int stride, int[] doubled, int from, int count, float step) {
        for (int n = 0; n < count; n++) {
            values[at + n * stride] = doubled[from + n] / 2;
        }
    }

    @Override
    void take(int at, WaveletLevel coarser, int from, int count) {
        int[] low = ((IntegerLevel) coarser).values;
        for (int n = 0; n < count; n++) {
            values[at + 2 * n] = low[from + n];
        }
    }

    @Override
    int stages() {
        return 2;
    }

    @Override
    void lift(int stage, int at, int stride, int count, int before, int after) {
        for (int n = 0, place = at; n < count; n++, place += stride) {
            int sum = values[place + before] + values[place + after];
            values[place] += stage == 0 ? -((sum + 2) >> 2) : sum >> 1;
        }
    }

    @Override
    void halve() {
        Arrays.setAll(values, n -> values[n] / 2);
    }

    @Override
    void restoreColours(WaveletLevel second, WaveletLevel third) {
        int[] blueToGreen = ((IntegerLevel) second).values;
        int[] redToBlue = ((IntegerLevel) third).values;
        for (int n = 0; n < values.length; n++) {
            int green = values[n] - ((blueToGreen[n] + redToBlue[n]) >> 2);
            values[n] = redToBlue[n] + green;
            redToBlue[n] = blueToGreen[n] + green;
            blueToGreen[n] = green;
        }
    }

    @Override
    int[] rounded() {
        return values;
    }
}
