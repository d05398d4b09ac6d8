package io.tilefuse.formats.tiff;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.io.SpoolSource;
import io.tilefuse.formats.picture.Palette;
import io.tilefuse.formats.picture.Picture;
import io.tilefuse.formats.picture.PictureTags;
import io.tilefuse.formats.picture.PictureTags.Extra;
import io.tilefuse.formats.picture.PictureTags.Property;
import io.tilefuse.formats.picture.PixelTypes;
import io.tilefuse.formats.request.OpenRequest;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Domain;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The first image of a TIFF or one of its overviews, with what GeoTIFF and GDAL say about it. Further pages are passed over. */
public final class TiffFile implements Picture {
    /** A mask follows its image or the overviews, of which there cannot be more than this. */
    private static final int MOST_DIRECTORIES = 64;

    private static final int REDUCED = 1;
    private static final int MASK = 4;

    // The kinds of extra sample that are alpha.
    private static final Set<Long> ALPHA = Set.of(1L, 2L);

    private final Bytes file;
    private final SpoolSource workspace;
    private final Directory directory;
    private final TiffBlocks blocks;
    private final SampleLayout samples;

    /** Of an overview: {@link #REDUCED}. Of the image: 0. */
    private final int kind;

    private @Nullable List<Picture> overviews;

    private TiffFile(Bytes file, SpoolSource workspace, Directory directory, int kind) {
        this.file = file;
        this.workspace = workspace;
        this.directory = directory;
        this.kind = kind;
        this.blocks = new TiffBlocks(file, directory, workspace);
        this.samples = blocks.samples();
    }

    public static Picture open(OpenRequest request) {
        return new TiffFile(request.bytes(), request.workspace(), Directory.first(request.bytes()), 0);
    }

    /** Adds where a GeoTIFF lies, and does not look at its image. */
    public static void readPlace(Bytes file, PictureTags tags) {
        TiffGeoreference.read(Directory.first(file), tags);
    }

    @Override
    public Domain domain() {
        return blocks.image();
    }

    @Override
    public CellType sample() {
        return samples.type();
    }

    @Override
    public List<String> bandNames() {
        int bands = samples.bands();
        long photometric = directory.number(Tag.PHOTOMETRIC_INTERPRETATION, SampleLayout.GREY);
        return (photometric == SampleLayout.RGB || photometric == SampleLayout.YCBCR)
                        && (bands == 3 || (bands == 4 && endsInAlpha()))
                ? PixelTypes.colors(bands)
                : IntStream.range(0, bands).mapToObj(Integer::toString).toList();
    }

    private boolean endsInAlpha() {
        long[] extras = directory.has(Tag.EXTRA_SAMPLES) ? directory.numbers(Tag.EXTRA_SAMPLES) : new long[0];
        return extras.length > 0 && ALPHA.contains(extras[extras.length - 1]);
    }

    @Override
    public PictureTags tags() {
        PictureTags tags = new PictureTags();
        String nodata = directory.text(Tag.GDAL_NODATA);
        if (!NodataText.isNone(nodata)) {
            IntStream.range(0, samples.bands()).forEach(band -> tags.set(band, Property.NODATA, nodata));
        }
        if (endsInAlpha()) {
            tags.set(samples.bands() - 1, Property.COLORINTERP, "alpha");
        }
        tags.overrideWith(GdalMetadata.parse(directory.text(Tag.GDAL_METADATA)));
        TiffGeoreference.read(directory, tags);
        if (directory.has(Tag.COLOR_MAP)) {
            Palette.attach(palette(), tags, 0);
        }
        if (directory.number(Tag.ORIENTATION, 1) > 1) {
            tags.add(Extra.ORIENTATION);
        }
        if (!laterDirectories().allMatch(TiffFile::isCompanion)) {
            tags.add(Extra.PAGES);
        }
        return tags;
    }

    /** All reds come first, then all greens and all blues. They have 16 bits, except from some old writers. */
    private List<List<Integer>> palette() {
        long[] levels = directory.numbers(Tag.COLOR_MAP);
        int count = levels.length % 3 == 0 ? levels.length / 3 : 0;
        int shift = LongStream.of(levels).allMatch(level -> level <= 0xff) ? 0 : Byte.SIZE;
        return IntStream.range(0, count)
                .mapToObj(n -> IntStream.rangeClosed(0, Palette.ALPHA)
                        .mapToObj(band ->
                                band == Palette.ALPHA ? 0xff : (int) (levels[band * count + n] >> shift) & 0xff)
                        .toList())
                .toList();
    }

    @Override
    public TiledArray cells(CellType type, String nodata) {
        return image(nodata).cells(type);
    }

    @Override
    public TiledArray plainCells() {
        return cells(PixelTypes.numbered(samples.type(), samples.bands()), directory.text(Tag.GDAL_NODATA));
    }

    private Image image(String nodata) {
        return new Image(
                blocks,
                NodataText.parse(nodata, samples.type().channels().get(0)).orElse(0));
    }

    @Override
    public synchronized List<Picture> overviews() {
        if (overviews == null) {
            overviews = companions(REDUCED)
                    .map(each -> new TiffFile(file, workspace, each, REDUCED))
                    .filter(each -> each.sample().equals(sample())
                            && each.samples.bands() == samples.bands()
                            && each.domain().cells() < domain().cells())
                    .map(Picture.class::cast)
                    .toList();
        }
        return overviews;
    }

    @Override
    public synchronized void close() {
        blocks.release();
        if (overviews != null) {
            overviews.forEach(Picture::close);
        }
    }

    /** GDAL writes one where no value can be spared, as with JPEG. */
    @Override
    public Optional<TiledArray> mask() {
        return companions(kind | MASK)
                .filter(each -> kind == 0 || each.size(Tag.IMAGE_WIDTH) == domain().extent(1))
                .findFirst()
                .map(each -> new TiffBlocks(file, each, workspace))
                .map(mask -> {
                    if (!mask.image().equals(blocks.image())
                            || mask.samples().type() != Atom.CHAR
                            || mask.samples().bands() != 1) {
                        throw Directory.damaged("its mask does not fit its image");
                    }
                    return new Image(mask, 0).cells(Atom.CHAR);
                });
    }

    private Stream<Directory> companions(int wanted) {
        return laterDirectories()
                .takeWhile(TiffFile::isCompanion)
                .filter(each -> each.number(Tag.NEW_SUBFILE_TYPE, 0) == wanted);
    }

    private Stream<Directory> laterDirectories() {
        return Stream.iterate(Directory.first(file).next(), Optional::isPresent, each -> each.flatMap(Directory::next))
                .flatMap(Optional::stream)
                .limit(MOST_DIRECTORIES);
    }

    /** Whether it is an overview or a mask, and not a page of its own. */
    private static boolean isCompanion(Directory directory) {
        return (directory.number(Tag.NEW_SUBFILE_TYPE, 0) & (REDUCED | MASK)) != 0;
    }
}
