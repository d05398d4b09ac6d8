package io.tilefuse.formats.jpeg2000;

import io.tilefuse.api.type.CellType;
import io.tilefuse.formats.picture.Palette;
import io.tilefuse.formats.picture.Picture;
import io.tilefuse.formats.picture.PictureTags;
import io.tilefuse.formats.picture.PixelTypes;
import io.tilefuse.formats.request.OpenRequest;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Domain;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** The first picture of a JP2 file, or one of its halvings. As in GDAL, a picture with a palette gives its indices. */
public final class Jp2File implements Picture {
    private static final int SRGB = 16;
    private static final Set<Integer> SYCC = Set.of(18, 24);
    private static final Set<Integer> OPACITY = Set.of(1, 2);

    /** Smaller overviews save nothing that counts. */
    private static final int LEAST_OVERVIEW_CELLS = 64 * 64;

    private final List<Jp2Box> boxes;
    private final List<Jp2Box> header;
    private final Codestream stream;
    private final int halvings;

    private Jp2File(List<Jp2Box> boxes, List<Jp2Box> header, Codestream stream, int halvings) {
        this.boxes = boxes;
        this.header = header;
        this.stream = stream;
        this.halvings = halvings;
    }

    public static Picture open(OpenRequest request) {
        List<Jp2Box> boxes = Jp2Box.in(request.bytes());
        List<Jp2Box> header = Jp2Box.in(required("jp2h", boxes).content());
        Codestream stream = Codestream.of(required("jp2c", boxes).content());
        ByteBuffer size = required("ihdr", header).read(10);
        if (size.getInt() != stream.domain().extent(0)
                || size.getInt() != stream.domain().extent(1)
                || size.getChar() != stream.bands()) {
            throw Jpeg2000Errors.damaged("its two headers give different sizes");
        }
        Jp2File file = new Jp2File(boxes, header, stream, 0);
        if (SYCC.contains(file.colourSpace())) {
            throw Jpeg2000Errors.unsupported("the colours of sYCC");
        }
        return file;
    }

    private static Jp2Box required(String type, List<Jp2Box> boxes) {
        return Jp2Box.ofType(type, boxes)
                .findFirst()
                .orElseThrow(() -> Jpeg2000Errors.damaged("it has no box " + type));
    }

    /** Its number, or 0 if it has a profile in its place. */
    private int colourSpace() {
        return Jp2Box.ofType("colr", header)
                .map(box -> box.read(7))
                .findFirst()
                .filter(colours -> colours.get(0) == 1)
                .map(colours -> colours.getInt(3))
                .orElse(0);
    }

    /** For each band that the file describes: its number, its kind, and the number from 1 of its colour. */
    private List<List<Integer>> channels() {
        List<List<Integer>> channels = new ArrayList<>();
        Jp2Box.ofType("cdef", header).limit(1).forEach(box -> {
            ByteBuffer list = box.read(2 + 6L * box.read(2).getChar());
            for (int count = list.getChar(); count > 0; count--) {
                channels.add(List.of((int) list.getChar(), (int) list.getChar(), (int) list.getChar()));
            }
        });
        return channels;
    }

    private boolean endsInAlpha() {
        return channels().stream()
                .anyMatch(channel -> channel.get(0) == stream.bands() - 1 && OPACITY.contains(channel.get(1)));
    }

    @Override
    public Domain domain() {
        return stream.domain(halvings);
    }

    @Override
    public CellType sample() {
        return stream.sample();
    }

    @Override
    public List<String> bandNames() {
        int bands = stream.bands();
        boolean inOrder =
                channels().stream().allMatch(channel -> channel.get(1) != 0 || channel.get(2) == channel.get(0) + 1);
        return colourSpace() == SRGB && inOrder && (bands == 3 || (bands == 4 && endsInAlpha()))
                ? PixelTypes.colors(bands)
                : IntStream.range(0, bands).mapToObj(Integer::toString).toList();
    }

    @Override
    public PictureTags tags() {
        PictureTags tags = Jp2Georeference.read(boxes);
        if (endsInAlpha()) {
            tags.set(stream.bands() - 1, PictureTags.Property.COLORINTERP, "alpha");
        }
        Jp2Box.ofType("pclr", header).limit(1).forEach(box -> Palette.attach(palette(box), tags, 0));
        return tags;
    }

    /** Empty unless it has three or four bytes for each colour. */
    private static List<List<Integer>> palette(Jp2Box box) {
        int count = box.read(3).getChar(0);
        int parts = box.read(3).get(2);
        if (parts != 3 && parts != 4) {
            return List.of();
        }
        ByteBuffer table = box.read(3 + parts * (count + 1L));
        boolean inBytes = IntStream.range(0, parts).allMatch(part -> table.get(3 + part) == Byte.SIZE - 1);
        return IntStream.rangeClosed(1, inBytes ? count : 0)
                .mapToObj(row -> IntStream.rangeClosed(0, Palette.ALPHA)
                        .mapToObj(part -> part < parts ? table.get(3 + row * parts + part) & 0xff : 0xff)
                        .toList())
                .toList();
    }

    @Override
    public TiledArray cells(CellType type, String nodata) {
        return stream.cells(type, halvings);
    }

    @Override
    public TiledArray plainCells() {
        return cells(PixelTypes.numbered(sample(), stream.bands()), "");
    }

    @Override
    public Optional<TiledArray> mask() {
        return Optional.empty();
    }

    /** Halving blends neighbours, which would turn the indices of a palette into others. */
    @Override
    public List<Picture> overviews() {
        return IntStream.rangeClosed(1, Jp2Box.ofType("pclr", header).findAny().isPresent() ? 0 : stream.halvings())
                .filter(count -> stream.domain(count).cells() >= LEAST_OVERVIEW_CELLS)
                .<Picture>mapToObj(count -> new Jp2File(boxes, header, stream, count))
                .toList();
    }

    @Override
    public void close() {}
}
