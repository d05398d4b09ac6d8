package io.tilefuse.formats;

import io.tilefuse.model.space.Domain;
import java.awt.image.BufferedImage;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Random;
import java.util.function.Consumer;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Pictures written and read by the JDK, which shares no code with ours. */
public final class Pictures {
    private Pictures() {}

    /** A picture of one of {@link BufferedImage}'s types, part noise and part slopes so that codecs have work. */
    public static BufferedImage sample(int width, int height, int type) {
        BufferedImage image = new BufferedImage(width, height, type);
        WritableRaster raster = image.getRaster();
        Random random = new Random(width + type);
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                for (int band = 0; band < raster.getNumBands(); band++) {
                    raster.setSample(x, y, band, y % 7 < 4 ? random.nextInt() : (x / 3) * (band + 1) + y);
                }
            }
        }
        return image;
    }

    public static byte[] write(BufferedImage image, String format, Consumer<ImageWriteParam> settings)
            throws IOException {
        ImageWriter writer = ImageIO.getImageWritersByFormatName(format).next();
        ImageWriteParam parameters = writer.getDefaultWriteParam();
        settings.accept(parameters);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (MemoryCacheImageOutputStream out = new MemoryCacheImageOutputStream(file)) {
            writer.setOutput(out);
            writer.write(null, new IIOImage(image, null, null), parameters);
        }
        return file.toByteArray();
    }

    /** The samples of a window, given as y and x, as raw cells. */
    public static byte[] raw(Raster raster, Domain window) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        int[] samples = raster.getPixels(
                (int) window.lo(1), (int) window.lo(0), (int) window.extent(1), (int) window.extent(0), (int[]) null);
        for (int sample : samples) {
            out.write(sample);
            if (raster.getSampleModel().getSampleSize(0) > 8) {
                out.write(sample >> 8);
            }
        }
        return out.toByteArray();
    }

    public static byte[] raw(BufferedImage image) {
        return raw(image.getRaster(), Domain.ofExtents(image.getHeight(), image.getWidth()));
    }
}
