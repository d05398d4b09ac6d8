package io.tilefuse.model.axes;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.ComplexType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/**
 * How missing cells are written where only numbers can be.
 *
 * @param type what the cells are cast to, so that the marks are not among their values
 * @param marks the {@linkplain Atom bits} for each channel
 */
public record Nodata(CellType type, List<Long> marks) {
    /** NaN for floats. For integers the imported mark if there is one, and else the extreme of a wider type. */
    public static Nodata of(CellType type, List<Band> bands) {
        List<Nodata> each = IntStream.range(0, bands.size())
                .mapToObj(n -> ofBand(type.bands().get(n), bands.get(n).nodata()))
                .toList();
        return new Nodata(
                type instanceof StructType struct
                        ? struct.withBands(each.stream().map(Nodata::type).toList())
                        : each.get(0).type,
                each.stream().flatMap(band -> band.marks.stream()).toList());
    }

    /** The marks as one cell. */
    public Tile cell() {
        List<Atom> types = type.channels();
        return new Tile(
                Domain.POINT,
                IntStream.range(0, types.size())
                        .mapToObj(n -> Channel.filled(types.get(n), 1, marks.get(n)))
                        .toList());
    }

    private static Nodata ofBand(CellType type, OptionalLong imported) {
        Atom part = type.channels().get(0);
        int channels = type.channels().size();
        if (part.isFloating() || imported.isPresent()) {
            long mark = part.isFloating() ? Double.doubleToLongBits(Double.NaN) : imported.getAsLong();
            return new Nodata(type, Collections.nCopies(channels, mark));
        }
        if (!(type instanceof Atom)) {
            return ofBand(ComplexType.CFLOAT64, imported);
        }
        Atom wider = part == Atom.BOOL ? Atom.CHAR : Atom.integer(2 * part.bytes(), part.isSigned());
        return new Nodata(wider, List.of(wider.isSigned() ? wider.least() : wider.greatest()));
    }
}
