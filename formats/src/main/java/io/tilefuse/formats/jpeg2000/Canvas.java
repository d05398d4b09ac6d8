package io.tilefuse.formats.jpeg2000;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The sizes of a codestream. Its picture and its tiles lie on one lattice, on which the place of a sample decides how it
 * is filtered. Both domains are y, then x.
 *
 * @param firstTile which may begin before the picture
 * @param depths for each band its bits less one, and 128 more if it is signed
 */
record Canvas(Domain picture, Domain firstTile, List<Integer> depths) {
    private static final int MOST_BANDS = 16_384;
    private static final int MOST_TILES = 65_535;

    /** Decoding computes in 32 bits, of which the wavelets need some. */
    private static final int MOST_BITS = 28;

    private static final int SIGNED = 128;
    private static final int EXTENSIONS = 0xc000;

    static Canvas of(Marker size) {
        if ((size.unsigned(0, 2) & EXTENSIONS) != 0) {
            throw Jpeg2000Errors.unsupported("high-throughput blocks or the extensions of Part 2");
        }
        long[] numbers = IntStream.range(0, 8)
                .mapToLong(n -> size.unsigned(2 + 4 * n, 4))
                .toArray();
        long bands = size.unsigned(34, 2);
        if (bands < 1
                || bands > MOST_BANDS
                || LongStream.of(numbers).anyMatch(number -> number > Integer.MAX_VALUE)
                || IntStream.range(0, 2)
                        .anyMatch(n -> numbers[2 + n] >= numbers[n]
                                || numbers[6 + n] > numbers[2 + n]
                                || numbers[6 + n] + numbers[4 + n] <= numbers[2 + n])) {
            throw Jpeg2000Errors.damaged("its sizes are impossible");
        }
        List<Integer> depths = new ArrayList<>();
        for (int band = 0; band < bands; band++) {
            depths.add(size.at(36 + 3 * band));
            if (size.unsigned(37 + 3 * band, 2) != 0x101) {
                throw Jpeg2000Errors.unsupported("bands of different sizes");
            }
            if (depths.get(band) % SIGNED >= MOST_BITS) {
                throw Jpeg2000Errors.unsupported("more than " + MOST_BITS + " bits to a sample");
            }
        }
        Canvas canvas = new Canvas(
                Domain.ofExtents(numbers[1] - numbers[3], numbers[0] - numbers[2])
                        .movedTo(new long[] {numbers[3], numbers[2]}),
                Domain.ofExtents(numbers[5], numbers[4]).movedTo(new long[] {numbers[7], numbers[6]}),
                depths);
        if (canvas.tilesAlong(0) * canvas.tilesAlong(1) > MOST_TILES) {
            throw Jpeg2000Errors.damaged("it has more tiles than can be numbered");
        }
        return canvas;
    }

    long tilesAlong(int axis) {
        return (picture.hi(axis) - firstTile.lo(axis)) / firstTile.extent(axis) + 1;
    }

    int tiles() {
        return (int) (tilesAlong(0) * tilesAlong(1));
    }

    /** The part of the picture in a tile. They are numbered row by row. */
    Domain tile(int number) {
        long[] corner = {
            firstTile.lo(0) + number / tilesAlong(1) * firstTile.extent(0),
            firstTile.lo(1) + number % tilesAlong(1) * firstTile.extent(1)
        };
        return firstTile.movedTo(corner).intersection(picture).orElseThrow();
    }

    int bits(int band) {
        return depths.get(band) % SIGNED + 1;
    }

    boolean isSigned(int band) {
        return depths.get(band) >= SIGNED;
    }

    /** The narrowest type that GDAL has for all bands. */
    Atom sample() {
        boolean signed = IntStream.range(0, depths.size()).anyMatch(this::isSigned);
        int bits = IntStream.range(0, depths.size())
                .map(band -> bits(band) + (signed && !isSigned(band) ? 1 : 0))
                .max()
                .orElseThrow();
        if (signed) {
            return bits <= Short.SIZE ? Atom.SHORT : Atom.LONG;
        }
        return bits <= Byte.SIZE ? Atom.CHAR : bits <= Short.SIZE ? Atom.USHORT : Atom.ULONG;
    }
}
