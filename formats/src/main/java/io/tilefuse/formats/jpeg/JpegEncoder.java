package io.tilefuse.formats.jpeg;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.formats.contract.CellSource;
import io.tilefuse.formats.contract.Encoder;
import io.tilefuse.formats.picture.FieldEncoder;
import io.tilefuse.formats.picture.PictureLayout;
import io.tilefuse.formats.picture.Scanlines;
import io.tilefuse.formats.request.EncodeRequest;
import io.tilefuse.model.exchange.EncoderInput;
import io.tilefuse.model.space.Domain;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/**
 * Writes one band as a grey JPEG, or three as RGB.
 *
 * <p>The JDK's codec wants a whole picture in memory. So it is given stripes, each as a picture of its own. They all
 * get the same tables, and each starts from nothing, exactly as a JPEG does after a restart marker. The file is
 * therefore the first stripe's header, with the full height, and the stripes' scans with such markers between them.
 */
public final class JpegEncoder implements Encoder {
    private static final int MOST_EXTENT = 65_500;

    /** The most that keeps the widest stripe within the 65,535 units of a restart interval. */
    private static final int STRIPE_ROWS = 64;

    private static final int RESTART_INTERVAL = 0xffdd;
    private static final int FIRST_RESTART = 0xffd0;
    private static final int END_OF_IMAGE = 0xffd9;

    private final EncoderInput input;
    private final int width;
    private final int height;
    private final int bands;
    private final int quality;

    public static Encoder of(EncodeRequest request) {
        // The last of two or four bands is alpha, which a JPEG lacks.
        return request.cellType().bands().size() % 2 == 1 && FieldEncoder.suits(request, List.of(Atom.BOOL, Atom.CHAR))
                ? new FieldEncoder(PictureLayout.of(request, "JPEG"), 3, JpegEncoder::new)
                : new JpegEncoder(request);
    }

    private JpegEncoder(EncodeRequest request) {
        PictureLayout canvas = PictureLayout.of(request, "JPEG");
        List<CellType> types = request.cellType().bands();
        if ((types.size() != 1 && types.size() != 3) || !types.stream().allMatch(Atom.class::isInstance)) {
            throw ErrorCode.CONVERSION_FAILED
                    .error("a JPEG has 1 or 3 bands of real numbers, but the cells are %s", request.cellType())
                    .advise("Select bands, as in {a.0, a.1, a.2}, or encode as png.");
        }
        if (Math.max(canvas.width(), canvas.height()) > MOST_EXTENT) {
            throw ErrorCode.CONVERSION_FAILED
                    .error("a JPEG of %d by %d pixels is too large", canvas.width(), canvas.height())
                    .advise("It may be " + MOST_EXTENT + " pixels each way. Encode as tiff or png.");
        }
        this.input = canvas.input(types.stream().allMatch(type -> type == Atom.BOOL) ? Atom.BOOL : Atom.CHAR);
        this.width = (int) canvas.width();
        this.height = (int) canvas.height();
        this.bands = types.size();
        this.quality = request.options().formatParameters().integer("QUALITY", 1, 100, 75);
    }

    @Override
    public String mediaType() {
        return "image/jpeg";
    }

    @Override
    public String extension() {
        return "jpg";
    }

    @Override
    public EncoderInput input() {
        return input;
    }

    @Override
    public void write(Domain domain, CellSource cells, OutputStream stream) throws IOException {
        DataOutputStream out = new DataOutputStream(stream);
        Scanlines rows = new Scanlines(cells, input.cellType(), width);
        ImageWriter writer = ImageIO.getImageWritersByFormatName("jpeg").next();
        try {
            for (int n = 0; n * STRIPE_ROWS < height; n++) {
                byte[] stripe = compress(writer, draw(rows, Math.min(STRIPE_ROWS, height - n * STRIPE_ROWS)));
                int scan = find(stripe, JpegHeader.START_OF_SCAN);
                if (n == 0) {
                    writeHeader(stripe, scan, out);
                } else {
                    out.writeShort(FIRST_RESTART + (n - 1) % 8);
                }
                int start = n == 0 ? scan : after(stripe, scan);
                out.write(stripe, start, stripe.length - Short.BYTES - start);
            }
        } finally {
            writer.dispose();
        }
        out.writeShort(END_OF_IMAGE);
    }

    private BufferedImage draw(Scanlines rows, int count) {
        BufferedImage image = new BufferedImage(
                width, count, bands == 1 ? BufferedImage.TYPE_BYTE_GRAY : BufferedImage.TYPE_3BYTE_BGR);
        byte[] row = new byte[width * bands];
        for (int y = 0; y < count; y++) {
            rows.next(row, 0);
            image.getRaster().setDataElements(0, y, width, 1, row);
        }
        return image;
    }

    private byte[] compress(ImageWriter writer, BufferedImage image) throws IOException {
        ImageWriteParam parameters = writer.getDefaultWriteParam();
        parameters.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
        parameters.setCompressionQuality(quality / 100f);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
            writer.setOutput(out);
            writer.write(null, new IIOImage(image, null, null), parameters);
        }
        return bytes.toByteArray();
    }

    private void writeHeader(byte[] stripe, int length, DataOutputStream out) throws IOException {
        int frame = find(stripe, JpegHeader.BASELINE_FRAME);
        ByteBuffer.wrap(stripe).putChar(frame + 5, (char) height);
        out.write(stripe, 0, length);
        // The first band is the most finely sampled, so its factors give the size of a unit in blocks of 8 by 8.
        int factors = stripe[frame + 11];
        out.writeShort(RESTART_INTERVAL);
        out.writeShort(4);
        out.writeShort((1 + (width - 1) / (8 * (factors >> 4))) * (STRIPE_ROWS / (8 * (factors & 15))));
    }

    private static int find(byte[] stripe, int marker) {
        int segment = Short.BYTES;
        while (ByteBuffer.wrap(stripe).getChar(segment) != marker) {
            segment = after(stripe, segment);
        }
        return segment;
    }

    private static int after(byte[] stripe, int segment) {
        return segment + Short.BYTES + ByteBuffer.wrap(stripe).getChar(segment + Short.BYTES);
    }
}
