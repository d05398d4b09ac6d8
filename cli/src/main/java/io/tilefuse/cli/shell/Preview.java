package io.tilefuse.cli.shell;

import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import javax.imageio.IIOException;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;

/** A picture in the terminal. A character is about twice as high as wide, so it stands for two pixels. */
final class Preview {
    /** Decoding cannot be cancelled, and this many take about a second. */
    private static final long MOST_PIXELS = 25_000_000;

    private static final int MOST_ZOOM = 8;
    private static final String SHADES = " .:-=+*#%@";

    private final BufferedImage image;
    private final double scale;

    private Preview(BufferedImage image, int width, int height) {
        this.image = image;
        double fitting = Math.min((double) width / image.getWidth(), (double) height / image.getHeight());
        // A whole zoom keeps all pixels the same size.
        this.scale = fitting < 1 ? fitting : Math.min(MOST_ZOOM, Math.floor(fitting));
    }

    /** The lines that show the picture, the last with its size in pixels. There are none if Java cannot decode it. */
    static String of(Path file, LineEditor screen) throws IOException {
        try (ImageInputStream input = new FileImageInputStream(file.toFile())) {
            Iterator<ImageReader> readers = ImageIO.getImageReaders(input);
            if (!readers.hasNext()) {
                return "";
            }
            ImageReader reader = readers.next();
            try {
                reader.setInput(input);
                return read(reader, screen);
            } catch (IIOException | IllegalArgumentException | UnsupportedOperationException beyondJava) {
                return "";
            } finally {
                reader.dispose();
            }
        }
    }

    private static String read(ImageReader reader, LineEditor screen) throws IOException {
        int width = reader.getWidth(0);
        int height = reader.getHeight(0);
        String size = width + " x " + height + " pixels, ";
        if ((long) width * height > MOST_PIXELS) {
            return size;
        }
        int roomAcross = Math.max(1, screen.columns() - 1);
        int roomDown = 2 * Math.max(1, screen.rows() - 3);
        int step = Math.max(1, Math.max(width / roomAcross, height / roomDown));
        ImageReadParam sparsely = reader.getDefaultReadParam();
        sparsely.setSourceSubsampling(step, step, 0, 0);
        BufferedImage image = reader.read(0, sparsely);
        // Only unsigned cells of up to 16 bits have an agreed brightness.
        return image.getSampleModel().getDataType() > DataBuffer.TYPE_USHORT
                ? size
                : new Preview(image, roomAcross, roomDown).draw(screen) + size;
    }

    private String draw(LineEditor screen) {
        StringBuilder lines = new StringBuilder();
        int width = Math.max(1, (int) (image.getWidth() * scale));
        int height = Math.max(1, (int) (image.getHeight() * scale));
        for (int y = 0; y < height; y += 2) {
            AttributedStringBuilder line = new AttributedStringBuilder();
            for (int x = 0; x < width; x++) {
                int upper = colour(x, y);
                if (screen.hasColours()) {
                    AttributedStyle style = AttributedStyle.DEFAULT.foregroundRgb(upper);
                    line.append("▀", y + 1 < height ? style.backgroundRgb(colour(x, y + 1)) : style);
                } else {
                    int brightness = ((upper >> 16) + (upper >> 8 & 0xff) + (upper & 0xff)) / 3;
                    line.append(SHADES.charAt(brightness * SHADES.length() / 256));
                }
            }
            lines.append(screen.spell(line.toAttributedString())).append('\n');
        }
        return lines.toString();
    }

    private int colour(int across, int down) {
        int x = Math.min(image.getWidth() - 1, (int) (across / scale));
        int y = Math.min(image.getHeight() - 1, (int) (down / scale));
        if (image.getColorModel().getNumColorComponents() > 1) {
            return image.getRGB(x, y) & 0xffffff;
        }
        // getRGB would take grey for linear light, and brighten it.
        int white = (1 << image.getSampleModel().getSampleSize(0)) - 1;
        return image.getRaster().getSample(x, y, 0) * 255 / white * 0x010101;
    }
}
