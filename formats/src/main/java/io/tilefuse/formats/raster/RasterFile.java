package io.tilefuse.formats.raster;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.cells.DerivedArray;
import io.tilefuse.formats.cells.Masking;
import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.contract.Dataset;
import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.formats.files.KeyStore;
import io.tilefuse.formats.files.OpenBytes;
import io.tilefuse.formats.files.SidecarKind;
import io.tilefuse.formats.picture.Picture;
import io.tilefuse.formats.picture.PictureTags;
import io.tilefuse.formats.picture.PictureTags.Extra;
import io.tilefuse.formats.picture.PixelTypes;
import io.tilefuse.formats.request.OpenRequest;
import io.tilefuse.formats.tiff.TiffFile;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Metadata;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A picture together with the files beside it. As in GDAL, an {@code .aux.xml} counts for more than the picture's own
 * tags, and a world file, a {@code .prj} or a {@code .msk} only where those two say nothing of the kind.
 */
public final class RasterFile implements DataFile {
    private static final int MOST_TEXT_BYTES = 32 << 20;

    private final Picture picture;
    private final OpenRequest request;
    private final boolean worldFileFirst;
    private final Deque<Runnable> closers = new ConcurrentLinkedDeque<>();
    private @Nullable PictureTags allTags;

    private RasterFile(Picture picture, OpenRequest request, boolean worldFileFirst) {
        this.picture = picture;
        this.request = request;
        this.worldFileFirst = worldFileFirst;
        closers.push(picture::close);
    }

    /** They are read when they are first needed, which for the plain numbers they never are. */
    private synchronized PictureTags tags() {
        if (allTags == null) {
            allTags = withSidecars(picture.tags());
        }
        return allTags;
    }

    private PictureTags withSidecars(PictureTags tags) {
        find(SidecarKind.AUX_XML).ifPresent(file -> tags.overrideWith(parse(file, AuxXml::parse)));
        if (worldFileFirst || tags.transform().isEmpty()) {
            find(SidecarKind.WORLD_FILE).ifPresent(file -> tags.overrideWith(parse(file, WorldFile::parse)));
        }
        if (tags.transform().isPresent() && tags.crs().isEmpty()) {
            find(SidecarKind.PROJECTION).ifPresent(file -> tags.stateCrs(parse(file, ReferenceSystems::tryParse)));
        }
        return tags;
    }

    public static DataFile of(Picture picture, OpenRequest request) {
        return new RasterFile(picture, request, false);
    }

    /** For a PNG alone, GDAL takes a world file's word over that of an {@code .aux.xml}. */
    public static DataFile ofPng(Picture picture, OpenRequest request) {
        return new RasterFile(picture, request, true);
    }

    private Optional<FileLocation> find(SidecarKind kind) {
        return request.location().flatMap(kind::beside);
    }

    /** What is made of a sidecar's text. An error names the file. */
    private static <T> T parse(FileLocation file, Function<String, T> parser) {
        return file.naming(() -> {
            try (OpenBytes open = file.open()) {
                String text = new String(KeyStore.whole(open.bytes(), MOST_TEXT_BYTES), StandardCharsets.UTF_8);
                return parser.apply(text.replaceFirst("^\ufeff", ""));
            }
        });
    }

    @Override
    public List<String> variables() {
        return List.of("");
    }

    @Override
    public Dataset read(String variable, Reading reading) {
        if (reading == Reading.PLAIN) {
            TiledArray plain = picture.plainCells();
            return new Dataset(plain, Metadata.plain(plain.domain().dimension(), plain.cellType()));
        }
        return read(picture, reading);
    }

    /** An overview that lacks the picture's mask would show what that hides. */
    @Override
    public List<TiledArray> overviews(String variable, Reading reading) {
        boolean masked = picture.mask().isPresent() || find(SidecarKind.MASK).isPresent();
        return picture.overviews().stream()
                .filter(overview -> !masked || overview.mask().isPresent())
                .map(overview -> read(overview, reading).cells())
                .toList();
    }

    /** The picture or one of its overviews, by the picture's tags. */
    private Dataset read(Picture image, Reading reading) {
        PictureTags tags = tags();
        RasterBands bands = new RasterBands(picture, tags);
        TiledArray cells = image.cells(
                bands.type(), tags.get(0, PictureTags.Property.NODATA).orElse(""));
        Dataset stored = new Dataset(
                opaque(image, cells, bands, reading),
                RasterGrid.metadata(tags, cells, bands.bands(), bands.attributes(PictureTags.WHOLE_FILE)));
        return bands.colorKey().isEmpty()
                ? Masking.apply(stored, bands.codings(), reading)
                : Masking.applyToWholeCells(stored, bands.codings(), reading);
    }

    private TiledArray opaque(Picture image, TiledArray cells, RasterBands bands, Reading reading) {
        return image.mask()
                .or(() -> find(SidecarKind.MASK).map(file -> openMask(file, bands)))
                .map(mask -> Opacity.byMask(cells, mask))
                .orElseGet(() -> reading == Reading.UNPACKED && bands.hasAlpha() ? Opacity.byAlpha(cells) : cells);
    }

    private TiledArray openMask(FileLocation file, RasterBands bands) {
        return file.naming(() -> {
            OpenBytes open = file.open();
            closers.push(open::close);
            Picture mask = TiffFile.open(new OpenRequest(open.bytes(), Optional.empty(), request.workspace()));
            closers.push(mask::close);
            int count = mask.bandNames().size();
            if (!mask.domain().equals(picture.domain())
                    || mask.sample() != Atom.CHAR
                    || (count != 1 && count != bands.count())) {
                throw ErrorCode.CONVERSION_FAILED
                        .error("this mask does not fit its picture")
                        .advise("Remove it, if it is left over from an older one.");
            }
            TiledArray cells = mask.cells(PixelTypes.numbered(Atom.CHAR, count), "");
            return new DerivedArray(cells, cells.cellType(), false, tile -> file.naming(tile::load));
        });
    }

    @Override
    public List<String> omissions(String variable) {
        PictureTags tags = tags();
        RasterBands bands = new RasterBands(picture, tags);
        List<String> omissions = new ArrayList<>();
        tags.extras().forEach(extra -> omission(extra, tags).ifPresent(omissions::add));
        if (tags.transform().isEmpty()) {
            find(SidecarKind.FOREIGN_PLACE)
                    .ifPresent(file -> omissions.add("Its place was not read from the " + ending(file)
                            + " file beside it. To keep its place, put it on a grid with gdalwarp."));
        }
        if (IntStream.range(0, bands.count())
                .anyMatch(n -> !bands.packingItems(n).isEmpty())) {
            omissions.add("Its metadata items scale_factor and add_offset were kept but, as in GDAL, not applied."
                    + " Apply them in a query, in the way that the product's guide says.");
        }
        if (!bands.hasNodata()
                && bands.item(0, "_FillValue")
                        .or(() -> bands.item(0, "missing_value"))
                        .isPresent()) {
            omissions.add(
                    "It has no nodata, and as in GDAL its metadata items _FillValue and missing_value mark no cell."
                            + " To make them count, set its nodata with gdal_edit.");
        }
        return omissions;
    }

    private static String ending(FileLocation file) {
        return file.name().substring(file.name().lastIndexOf('.'));
    }

    private Optional<String> omission(Extra extra, PictureTags tags) {
        boolean placed = tags.transform().isPresent();
        String warp = " To keep its place, put it on a grid with gdalwarp.";
        return Optional.of(
                        switch (extra) {
                            case CONTROL_POINTS ->
                                placed
                                        ? "Its control points were left out. Its coordinates are those of its grid."
                                        : "Its control points give no coordinates." + warp;
                            case RATIONAL_POLYNOMIALS -> placed ? "" : "Its RPCs give no coordinates." + warp;
                            case UNKNOWN_CRS ->
                                placed && tags.crs().isEmpty()
                                        ? "Its CRS is not understood and was left out. To keep one, warp the file to a CRS with an EPSG code."
                                        : "";
                            case COLOR_TABLE ->
                                "Its colour table is empty or damaged, and was left out. Its cells are indices into that.";
                            case CLASS_NAMES -> "The names and attributes of its classes were left out.";
                            case ORIENTATION -> "Its orientation tag was not applied: rows and columns are as stored.";
                            case PAGES ->
                                "Only the first page was read. Save the pages as bands, or as files for --pattern.";
                        })
                .filter(sentence -> !sentence.isEmpty());
    }

    @Override
    public void close() {
        for (Runnable closer = closers.poll(); closer != null; closer = closers.poll()) {
            closer.run();
        }
    }
}
