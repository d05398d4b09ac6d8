package io.tilefuse.benchmarks.data;

import io.tilefuse.benchmarks.rig.CheckedQuery;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Typical kinds of query over the {@link SampleArrays}. Each ends in one number, which a plain loop works out too. */
public enum TypicalQuery {
    /** A long chain of arithmetic: 48 operations on each cell. */
    POLYNOMIAL {
        @Override
        public CheckedQuery on(SampleArrays samples) {
            String horner = "1f";
            for (int term = 1; term <= DEGREE; term++) {
                horner = "(%s * f + %df)".formatted(horner, term);
            }
            return approximate("add_cells" + horner + " from field as f", sum(samples.field.length, cell -> {
                float value = 1;
                for (int term = 1; term <= DEGREE; term++) {
                    value = value * samples.field[cell] + term;
                }
                return value;
            }));
        }
    },

    CLASSIFY {
        @Override
        public CheckedQuery on(SampleArrays samples) {
            return exact(
                    "add_cells(case when f < -0.5f then 1c when f < 0f then 4c when f < 0.75f then 9c else 20c end) from field as f",
                    sum(samples.field.length, cell -> {
                        float value = samples.field[cell];
                        return value < -0.5f ? 1 : value < 0 ? 4 : value < 0.75f ? 9 : 20;
                    }));
        }
    },

    BAND_RATIO {
        @Override
        public CheckedQuery on(SampleArrays samples) {
            return exact(
                    "count_cells((s.green - s.swir) / (s.green + s.swir) > 0.25d) from scene as s",
                    sum(samples.field.length, cell -> {
                        double green = samples.scene[2 * cell];
                        double swir = samples.scene[2 * cell + 1];
                        return (green - swir) / (green + swir) > 0.25 ? 1 : 0;
                    }));
        }
    },

    TRANSCENDENTAL {
        @Override
        public CheckedQuery on(SampleArrays samples) {
            return approximate(
                    "add_cells(cos(f) * ln(f + 3f)) from field as f",
                    sum(
                            samples.field.length,
                            cell -> Math.cos(samples.field[cell]) * Math.log(samples.field[cell] + 3)));
        }
    },

    PEAK_OVER_TIME {
        @Override
        public CheckedQuery on(SampleArrays samples) {
            return approximate(
                    "add_cells(condense max over t in [0:%d] using c[t[0],*:*,*:*]) from cube as c"
                            .formatted(SampleArrays.STEPS - 1),
                    sum(
                            pixels(samples),
                            pixel -> Arrays.stream(series(samples, pixel)).max().orElseThrow()));
        }
    },

    DEVIATION {
        @Override
        public CheckedQuery on(SampleArrays samples) {
            return approximate(
                    "add_cells(marray p in [0:%d,0:%d] values stddev_pop(c[*:*,p[0],p[1]])) from cube as c"
                            .formatted(samples.rows / SampleArrays.STEPS - 1, SampleArrays.COLUMNS - 1),
                    sum(pixels(samples), pixel -> {
                        double[] series = series(samples, pixel);
                        double mean = Arrays.stream(series).sum() / series.length;
                        return Math.sqrt(sum(series.length, step -> Math.pow(series[step] - mean, 2)) / series.length);
                    }));
        }
    },

    STENCIL {
        @Override
        public CheckedQuery on(SampleArrays samples) {
            int width = SampleArrays.COLUMNS;
            float[] f = samples.field;
            return approximate(
                    ("add_cells(marray p in [1:%d,1:%d] values abs(f[p[0]-1,p[1]] + f[p[0]+1,p[1]]"
                                    + " + f[p[0],p[1]-1] + f[p[0],p[1]+1] - 4f * f[p[0],p[1]])) from field as f")
                            .formatted(samples.rows - 2, width - 2),
                    sum((samples.rows - 2) * (width - 2), inner -> {
                        int at = (inner / (width - 2) + 1) * width + inner % (width - 2) + 1;
                        return Math.abs(f[at - width] + f[at + width] + f[at - 1] + f[at + 1] - 4 * f[at]);
                    }));
        }
    },

    /** The fullest of the first 32 bins. */
    HISTOGRAM {
        @Override
        public CheckedQuery on(SampleArrays samples) {
            return exact(
                    "max_cells(marray v in [0:31] values count_cells(g = v[0])) from grey as g",
                    IntStream.range(0, 32)
                            .mapToDouble(bin -> (double) samples.grey.sum(value -> value == bin ? 1 : 0))
                            .max()
                            .orElseThrow());
        }
    };

    private static final int DEGREE = 24;

    public abstract CheckedQuery on(SampleArrays samples);

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    private static CheckedQuery exact(String selection, double expected) {
        return CheckedQuery.exact("select " + selection, expected);
    }

    private static CheckedQuery approximate(String selection, double expected) {
        return new CheckedQuery("select " + selection, expected, 1e-6);
    }

    private static double sum(int count, IntToDoubleFunction term) {
        return IntStream.range(0, count).mapToDouble(term).sum();
    }

    private static int pixels(SampleArrays samples) {
        return samples.field.length / SampleArrays.STEPS;
    }

    private static double[] series(SampleArrays samples, int pixel) {
        return IntStream.range(0, SampleArrays.STEPS)
                .mapToDouble(step -> samples.field[step * pixels(samples) + pixel])
                .toArray();
    }
}
