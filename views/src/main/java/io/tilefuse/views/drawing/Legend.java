package io.tilefuse.views.drawing;

import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.png.ColouredPng;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** A bar of a shading's colours with the values beside it, the greatest at the top. The map's own painter colours it. */
public record Legend(Shading shading) {
    private static final int MARGIN = 6;
    private static final int BAR = 20;
    private static final int LINE = 18;

    /** More marks than fit this height share their lines. */
    private static final int USUAL_HEIGHT = 600;

    private static final int LONGEST_PLAIN = 9;
    private static final int WHITE = 0xffffffff;
    private static final int BLACK = 0x000000ff;

    /** Cells that are colours themselves need no legend, and get one transparent pixel. */
    public void writePng(OutputStream out) throws IOException {
        int marks = shading.marks().size();
        if (marks == 0) {
            ColouredPng.write(new int[1], 1, out);
            return;
        }
        int pitch = Math.max(1, Math.min(LINE, USUAL_HEIGHT / marks));
        int[] bar = bar(pitch);
        List<String> labels = IntStream.range(0, marks).mapToObj(this::label).toList();
        int left = MARGIN + BAR + MARGIN;
        int width = left
                + MARGIN
                + Numerals.ADVANCE
                        * labels.stream().mapToInt(String::length).max().orElseThrow();
        int[] canvas = new int[width * (bar.length + 2 * MARGIN)];
        Arrays.fill(canvas, WHITE);
        for (int step = 0; step < bar.length; step++) {
            int start = (MARGIN + bar.length - 1 - step) * width + MARGIN;
            Arrays.fill(canvas, start, start + BAR, Overlay.over(bar[step], WHITE));
        }
        for (int mark = 0; mark < marks; mark += (LINE + pitch - 1) / pitch) {
            int row = MARGIN + bar.length - 1 - mark * pitch - (shading.isSmooth() ? 0 : pitch / 2);
            Arrays.fill(canvas, row * width + MARGIN + BAR, row * width + left - MARGIN / 2, BLACK);
            Numerals.draw(labels.get(mark), BLACK, canvas, width, (row - Numerals.HEIGHT / 2) * width + left);
        }
        ColouredPng.write(canvas, width, out);
    }

    /** The colours from the bottom up. */
    private int[] bar(int pitch) {
        List<Double> marks = shading.marks();
        double[] values = new double[shading.isSmooth() ? (marks.size() - 1) * pitch + 1 : marks.size() * pitch];
        Arrays.setAll(values, n -> {
            double below = marks.get(n / pitch);
            return shading.isSmooth() && n % pitch > 0
                    ? below + (marks.get(n / pitch + 1) - below) / pitch * (n % pitch)
                    : below;
        });
        return shading.paint()
                .apply(new Tile(Domain.ofExtents(values.length), List.of(new Channel(Atom.DOUBLE, values, null))));
    }

    /** A table's keys are shown whole, and a ramp's marks to a hundredth of the way to the next. */
    private String label(int mark) {
        List<Double> marks = shading.marks();
        if (marks.get(mark) == -Double.MAX_VALUE && marks.size() > 1) {
            return "<" + label(1);
        }
        BigDecimal value = BigDecimal.valueOf(marks.get(mark)).round(MathContext.DECIMAL64);
        if (shading.isSmooth() && marks.size() > 1) {
            double gap = Math.abs(marks.get(mark) / 2 - marks.get(mark == 0 ? 1 : mark - 1) / 2) * 2;
            int decimals = Math.max(0, 2 - (int) Math.floor(Math.log10(Math.max(gap, Double.MIN_NORMAL))));
            value = value.setScale(decimals, RoundingMode.HALF_EVEN);
        }
        value = value.stripTrailingZeros();
        return value.toPlainString().length() <= LONGEST_PLAIN
                ? value.toPlainString()
                : new DecimalFormat("0.######E0", DecimalFormatSymbols.getInstance(Locale.ROOT)).format(value);
    }
}
