package io.tilefuse.formats.tiff;

import io.tilefuse.formats.Bytes;
import io.tilefuse.formats.DataFile;
import io.tilefuse.formats.Dataset;
import io.tilefuse.formats.RawCells;
import io.tilefuse.formats.Spool;
import io.tilefuse.formats.Workspace;
import io.tilefuse.formats.cells.Coding;
import io.tilefuse.formats.cells.DerivedArray;
import io.tilefuse.formats.cells.Masking;
import io.tilefuse.formats.cells.Packing;
import io.tilefuse.formats.picture.Pixels;
import io.tilefuse.formats.request.DecodeRequest;
import io.tilefuse.formats.request.OpenRequest;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.exchange.DecodedArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import io.tilefuse.model.tile.TiledArray;
import io.tilefuse.model.type.Atom;
import io.tilefuse.model.type.CellType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The first image of a TIFF, with what GeoTIFF and GDAL say about it. Overviews and further pages are passed over. */
public final class TiffFile implements DataFile {
    /** A mask follows its image or the overviews, of which there cannot be more than this. */
    private static final int MOST_DIRECTORIES = 64;

    private static final int REDUCED = 1;
    private static final int MASK = 4;

    private final Bytes file;
    private final Workspace workspace;
    private final Directory directory;
    private final Blocks blocks;
    private final Samples samples;
    private final OptionalLong nodata;
    private final Image image;

    private TiffFile(Bytes file, Workspace workspace) {
        this.file = file;
        this.workspace = workspace;
        this.directory = Directory.first(file);
        this.blocks = new Blocks(file, directory, workspace);
        this.samples = blocks.samples();
        this.nodata = NodataText.parse(
                directory.text(Tag.GDAL_NODATA), samples.type().channels().get(0));
        this.image = new Image(blocks, nodata.orElse(0));
    }

    public static DataFile open(OpenRequest request) {
        return new TiffFile(request.bytes(), request.workspace());
    }

    /** Unpacks the window once, because a query reads it across the file's rows. */
    public static DecodedArray decode(DecodeRequest request) {
        try (TiffFile tiff = new TiffFile(request.bytes(), request.workspace())) {
            Domain window = request.window(tiff.blocks.image(), DecodeRequest.PICTURE_AXES);
            Spool cells = request.workspace().spool();
            tiff.image.read(window, (y, row) -> Blocks.keep(cells, row, row.length));
            CellType type = Pixels.numbered(tiff.samples.type(), tiff.samples.bands());
            return new DecodedArray(RawCells.over(cells, type, window), DecodeRequest.PICTURE_AXES);
        }
    }

    @Override
    public List<String> variables() {
        return List.of("");
    }

    @Override
    public Dataset read(String variable, Reading reading) {
        GdalMetadata items = GdalMetadata.parse(directory.text(Tag.GDAL_METADATA));
        List<Band> bands =
                IntStream.range(0, samples.bands()).mapToObj(items::band).toList();
        CellType type = Pixels.named(samples.type(), fieldNames(bands));
        Metadata meaning =
                Placement.read(directory, blocks.image(), Pixels.metadata(type).axes(), bands, items.attributes());
        TiledArray cells = image.cells(type);
        Optional<Image> mask = reading == Reading.PLAIN ? Optional.empty() : mask();
        Dataset stored = new Dataset(
                mask.<TiledArray>map(opacity -> new DerivedArray(cells, type, true, tile -> masked(tile, opacity)))
                        .orElse(cells),
                meaning);
        List<Optional<Packing>> packings = items.packings(samples.bands());
        List<String> key = items.colorKey();
        boolean keyed = nodata.isEmpty() && samples.type() instanceof Atom && key.size() == samples.bands();
        List<Coding> codings = new ArrayList<>();
        for (int band = 0; band < samples.bands(); band++) {
            OptionalLong mark = keyed ? NodataText.parse(key.get(band), (Atom) samples.type()) : nodata;
            boolean marks = mark.isPresent()
                    && !Double.isNaN(samples.type().channels().get(0).toDouble(mark.getAsLong()));
            Coding coding = marks ? Coding.NONE.markingBits(mark.getAsLong()) : Coding.NONE;
            codings.add(packings.get(band).map(coding::packed).orElse(coding));
        }
        return keyed ? Masking.applyToWholeCells(stored, codings, reading) : Masking.apply(stored, codings, reading);
    }

    @Override
    public List<String> omissions(String variable) {
        List<String> omissions = new ArrayList<>(Placement.omissions(directory));
        if (!laterDirectories().allMatch(TiffFile::isCompanion)) {
            omissions.add("Only the first page was read. Save the pages as bands, or as files for --pattern.");
        }
        return omissions;
    }

    @Override
    public void close() {
        blocks.release();
    }

    /** The bands' descriptions, as words that a query can spell, if they tell the bands apart. */
    private List<String> fieldNames(List<Band> bands) {
        List<String> names = bands.stream()
                .map(band -> band.name().strip().replaceAll("\\W+", "_"))
                .toList();
        if (names.stream()
                        .filter(name -> name.matches("[A-Za-z_]\\w*"))
                        .distinct()
                        .count()
                == bands.size()) {
            return names;
        }
        long photometric = directory.number(Tag.PHOTOMETRIC_INTERPRETATION, Samples.GREY);
        boolean alpha = bands.size() == 4 && directory.number(Tag.EXTRA_SAMPLES, 0) != 0;
        return (photometric == Samples.RGB || photometric == Samples.YCBCR) && (bands.size() == 3 || alpha)
                ? Pixels.colors(bands.size())
                : IntStream.range(0, bands.size()).mapToObj(Integer::toString).toList();
    }

    /** The image that is 0 where this one has no data, which GDAL writes where no value can be spared, as with JPEG. */
    private Optional<Image> mask() {
        return laterDirectories()
                .takeWhile(TiffFile::isCompanion)
                .filter(each -> each.number(Tag.NEW_SUBFILE_TYPE, 0) == MASK)
                .findFirst()
                .map(each -> new Blocks(file, each, workspace))
                .map(mask -> {
                    if (!mask.image().equals(blocks.image())
                            || mask.samples().type() != Atom.CHAR
                            || mask.samples().bands() != 1) {
                        throw Directory.damaged("its mask does not fit its image");
                    }
                    return new Image(mask, 0);
                });
    }

    private Stream<Directory> laterDirectories() {
        return Stream.iterate(directory.next(), Optional::isPresent, each -> each.flatMap(Directory::next))
                .flatMap(Optional::stream)
                .limit(MOST_DIRECTORIES);
    }

    /** Whether it is an overview or a mask, and not a page of its own. */
    private static boolean isCompanion(Directory directory) {
        return (directory.number(Tag.NEW_SUBFILE_TYPE, 0) & (REDUCED | MASK)) != 0;
    }

    private static Tile masked(TileRef source, Image mask) {
        byte[] present = (byte[]) mask.read(source.box()).channel(0).values();
        for (int cell = 0; cell < present.length; cell++) {
            present[cell] = (byte) (present[cell] == 0 ? 0 : 1);
        }
        Tile tile = source.load();
        return new Tile(
                tile.shape(),
                tile.channels().stream()
                        .map(band -> new Channel(band.type(), band.values(), present))
                        .toList());
    }
}
