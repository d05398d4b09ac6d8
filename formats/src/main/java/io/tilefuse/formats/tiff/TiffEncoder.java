package io.tilefuse.formats.tiff;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.formats.contract.CellSource;
import io.tilefuse.formats.contract.Encoder;
import io.tilefuse.formats.io.PackingBatch;
import io.tilefuse.formats.picture.Palette;
import io.tilefuse.formats.picture.PictureLayout;
import io.tilefuse.formats.picture.PictureTags;
import io.tilefuse.formats.picture.Scanlines;
import io.tilefuse.formats.request.EncodeRequest;
import io.tilefuse.formats.request.Options;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.exchange.EncoderInput;
import io.tilefuse.model.space.Domain;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Writes a 2-D array as a TIFF, which is a GeoTIFF if the array or the options say where it lies. */
public final class TiffEncoder implements Encoder {
    private static final int UNASSOCIATED_ALPHA = 2;

    private final DirectoryWriter directory = new DirectoryWriter();
    private final WrittenSamples samples;
    private final CellType pixel;
    private final EncoderInput input;
    private final TiffBlockWriter blocks;
    private final Halving halving;

    public static Encoder plain(EncodeRequest request) {
        return new TiffEncoder(request, false);
    }

    /** A file of compressed tiles, of which a reader can fetch just some, with overviews down to one tile. */
    public static Encoder cloudOptimized(EncodeRequest request) {
        return new TiffEncoder(request, true);
    }

    private TiffEncoder(EncodeRequest request, boolean cloud) {
        PictureLayout canvas = PictureLayout.of(request, "TIFF");
        this.samples = WrittenSamples.of(request);
        Optional<Palette> palette = Palette.of(request).filter(colors -> Palette.canIndex(samples.type()));
        this.input = samples.input(canvas);
        this.pixel = samples.pixel(input.cellType());
        int bands = pixel.bands().size();
        this.blocks = new TiffBlockWriter(request.options().formatParameters(), canvas, pixel.bytes(), cloud);
        directory
                .put(Tag.SAMPLES_PER_PIXEL, FieldType.SHORT, bands)
                .put(
                        Tag.BITS_PER_SAMPLE,
                        FieldType.SHORT,
                        repeated(8 * samples.type().bytes(), bands))
                .put(Tag.SAMPLE_FORMAT, FieldType.SHORT, repeated(SampleLayout.formatOf(samples.type()), bands))
                .put(Tag.PLANAR_CONFIGURATION, FieldType.SHORT, 1)
                .putText(Tag.GDAL_NODATA, samples.nodataText())
                .putText(
                        Tag.GDAL_METADATA,
                        GdalMetadata.write(attributes(request), namedBands(request, palette.isPresent())));
        describeColors(request, palette, samples.type(), bands);
        this.halving = halving(request, palette.isPresent());
        TiffGeoreference.write(canvas, directory);
    }

    /** The mean of a palette's indices, or of truths, would be none of them. */
    private Halving halving(EncodeRequest request, boolean indexed) {
        Options parameters = request.options().formatParameters();
        String method = parameters.text("OVERVIEW_RESAMPLING", parameters.text("RESAMPLING", ""));
        List<Atom> channels = pixel.channels();
        boolean picks =
                indexed || request.cellType().channels().contains(Atom.BOOL) || method.matches("(?i)NEAREST|MODE");
        return new Halving(channels.get(0), channels.size(), samples.nodata(), hasAlpha(request), !picks);
    }

    private boolean hasAlpha(EncodeRequest request) {
        int bands = pixel.bands().size();
        return (bands == 2 || (bands == 4 && samples.type() == Atom.CHAR))
                && (samples.byAlpha() || request.colors().isPresent() || WrittenSamples.endsInAlpha(request));
    }

    private static long[] repeated(int value, int count) {
        return LongStream.generate(() -> value).limit(count).toArray();
    }

    private static Map<String, Attribute> attributes(EncodeRequest request) {
        Map<String, Attribute> attributes =
                new LinkedHashMap<>(request.meaning().attributes());
        request.metadata().forEach((name, value) -> attributes.put(name, Attribute.of(value)));
        if (!request.nodata().isEmpty() && !request.mayBeMissing()) {
            attributes.put(
                    PictureTags.COLOR_KEY,
                    Attribute.of(
                            request.nodata().stream().map(NodataText::spell).collect(Collectors.joining(" "))));
        }
        return attributes;
    }

    private static List<Band> namedBands(EncodeRequest request, boolean hasPalette) {
        List<Band> bands = new ArrayList<>(request.meaning().bands());
        if (hasPalette) {
            bands.set(0, bands.get(0).withText(Palette.ATTRIBUTE, ""));
        }
        if (request.cellType() instanceof StructType struct) {
            for (int n = 0; n < bands.size(); n++) {
                String field = struct.names().get(n);
                if (!field.matches("\\d+")) {
                    bands.set(n, new Band(field, bands.get(n).attributes(), OptionalLong.empty()));
                }
            }
        }
        return bands;
    }

    /** As in GDAL, three or four bands of bytes are colours. A fourth is alpha only if it is meant to be. */
    private void describeColors(EncodeRequest request, Optional<Palette> palette, CellType sample, int bands) {
        boolean rgb = sample == Atom.CHAR && (bands == 3 || bands == 4);
        long[] extras = new long[bands - (rgb ? 3 : 1)];
        if (hasAlpha(request)) {
            extras[0] = UNASSOCIATED_ALPHA;
        }
        directory
                .put(
                        Tag.PHOTOMETRIC_INTERPRETATION,
                        FieldType.SHORT,
                        palette.isPresent() ? SampleLayout.PALETTE : rgb ? SampleLayout.RGB : SampleLayout.GREY)
                .put(Tag.EXTRA_SAMPLES, FieldType.SHORT, extras);
        // All reds come first, then all greens and all blues, in 16 bits and for every value that a sample can have.
        int size = sample == Atom.CHAR ? 1 << 8 : 1 << 16;
        palette.ifPresent(colors -> directory.put(
                Tag.COLOR_MAP,
                FieldType.SHORT,
                IntStream.range(0, 3 * size)
                        .mapToLong(n -> 257L * colors.sample(n % size, n / size))
                        .toArray()));
    }

    @Override
    public String mediaType() {
        return "image/tiff";
    }

    @Override
    public String extension() {
        return "tif";
    }

    @Override
    public EncoderInput input() {
        return input;
    }

    @Override
    public void write(Domain domain, CellSource cells, OutputStream out) throws IOException {
        Scanlines rows = new Scanlines(samples.pixels(cells), pixel, (int) domain.extent(1));
        blocks.write(directory, rows, halving, new PackingBatch(cells::forEach), out);
    }
}
