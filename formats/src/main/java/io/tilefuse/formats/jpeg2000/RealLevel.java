package io.tilefuse.formats.jpeg2000;

import java.util.Arrays;

/** A level under the 9/7 wavelet, which is for lossy pictures. */
final class RealLevel extends WaveletLevel {
    private static final float GAIN = 1.2301741f;

    /** By stage: the first two scale a place, and the others add a share of its neighbours. */
    private static final float[] OWN = {GAIN, 1 / GAIN, 1, 1, 1, 1};

    private static final float[] NEIGHBOURS = {0, 0, -0.44350687f, -0.8829111f, 0.05298012f, 1.5861343f};

    private final float[] values;

    RealLevel(SampleBox box) {
        super(box);
        values = new float[(int) box.count()];
    }

    @Override
    void fill(int at, int stride, int[] doubled, int from, int count, float step) {
        for (int n = 0; n < count; n++) {
            values[at + n * stride] = doubled[from + n] * (step / 2);
        }
    }

    @Override
    void take(int at, WaveletLevel coarser, int from, int count) {
        float[] low = ((RealLevel) coarser).values;
        for (int n = 0; n < count; n++) {
            values[at + 2 * n] = low[from + n];
        }
    }

    @Override
    int stages() {
        return OWN.length;
    }

    @Override
    void lift(int stage, int at, int stride, int count, int before, int after) {
        float own = OWN[stage];
        float share = NEIGHBOURS[stage];
        for (int n = 0, place = at; n < count; n++, place += stride) {
            values[place] = own * values[place] + share * (values[place + before] + values[place + after]);
        }
    }

    @Override
    void halve() {
        for (int n = 0; n < values.length; n++) {
            values[n] /= 2;
        }
    }

    @Override
    void restoreColours(WaveletLevel second, WaveletLevel third) {
        float[] blueToGreen = ((RealLevel) second).values;
        float[] redToBlue = ((RealLevel) third).values;
        for (int n = 0; n < values.length; n++) {
            float brightness = values[n];
            float blue = blueToGreen[n];
            values[n] = brightness + 1.402f * redToBlue[n];
            blueToGreen[n] = brightness - 0.34413f * blue - 0.71414f * redToBlue[n];
            redToBlue[n] = brightness + 1.772f * blue;
        }
    }

    @Override
    int[] rounded() {
        int[] samples = new int[values.length];
        Arrays.setAll(samples, n -> (int) Math.rint(values[n]));
        return samples;
    }
}
