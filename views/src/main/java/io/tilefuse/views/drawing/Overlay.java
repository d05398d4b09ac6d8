package io.tilefuse.views.drawing;

import io.tilefuse.binder.warp.MapGrid;
import io.tilefuse.binder.warp.UprightGrid.MapBounds;
import io.tilefuse.model.axes.Numbers;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Layers on top of one another. They are drawn from the top down, so what is wholly hidden is never computed.
 *
 * @param layers the lowest first
 * @param frame beyond which nothing is drawn, though longitudes come round again
 * @param background as 0xRRGGBBAA
 */
public record Overlay(List<MapLayer> layers, MapGrid pixels, Optional<MapBounds> frame, int background) {
    private static final int OPAQUE = 0xff;

    public int width() {
        return (int) pixels.x().size();
    }

    public int height() {
        return (int) pixels.y().size();
    }

    /** Some rows, each pixel as 0xRRGGBBAA. */
    int[] rows(int first, int count) {
        MapGrid stripe = count == height()
                ? pixels
                : MapGrid.of(pixels.x(), (Numbers) pixels.y().stride(first, 1, count), pixels.system());
        int[] canvas = new int[count * width()];
        boolean covered = false;
        for (int n = layers.size() - 1; n >= 0 && !covered; n--) {
            covered = draw(layers.get(n), stripe, canvas);
        }
        frame.ifPresent(bounds -> crop(stripe, bounds, canvas));
        if (background != 0) {
            Arrays.setAll(canvas, n -> over(canvas[n], background));
        }
        return canvas;
    }

    /** Draws a layer under what the canvas has, and says whether that is now opaque. */
    private static boolean draw(MapLayer layer, MapGrid stripe, int[] canvas) {
        MapLayer.Sample sample = layer.under(stripe).orElse(null);
        if (sample == null) {
            return false;
        }
        boolean covered = false;
        for (int slice = layer.slices().size() - 1; slice >= 0 && !covered; slice--) {
            int[] colours =
                    layer.shading().paint().apply(sample.cells(layer.slices().get(slice)));
            covered = true;
            for (int n = 0; n < canvas.length; n++) {
                if (!sample.outside().get(n)) {
                    canvas[n] = over(canvas[n], colours[n]);
                    covered &= (canvas[n] & OPAQUE) == OPAQUE;
                }
            }
        }
        return covered && sample.outside().isEmpty();
    }

    private static void crop(MapGrid stripe, MapBounds bounds, int[] canvas) {
        int width = (int) stripe.x().size();
        for (int row = 0; row < canvas.length / width; row++) {
            double y = stripe.y().get(row);
            for (int column = 0; column < width; column++) {
                if (!bounds.contains(stripe.x().get(column), y)) {
                    canvas[row * width + column] = 0;
                }
            }
        }
    }

    /** One colour seen through another. Their parts are not multiplied by their alphas. */
    static int over(int top, int bottom) {
        int above = top & OPAQUE;
        if (above == 0 || above == OPAQUE) {
            return above == 0 ? bottom : top;
        }
        double below = (bottom & OPAQUE) * (1 - above / 255.0);
        int colour = (int) Math.round(above + below);
        for (int shift = Byte.SIZE; shift < Integer.SIZE; shift += Byte.SIZE) {
            double sum = ((top >> shift) & 0xff) * above + ((bottom >> shift) & 0xff) * below;
            colour |= (int) Math.round(sum / (above + below)) << shift;
        }
        return colour;
    }
}
