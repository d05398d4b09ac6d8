package io.tilefuse.formats.cells;

import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.ComplexType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.contract.Dataset;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Turns a file's numbers into what they stand for: missing cells become holes, and packed values are unpacked. */
public final class Masking {
    private Masking() {}

    /**
     * A variable as it is asked for. Its bands' nodata and its null fill are set here.
     *
     * @param stored the numbers as the file has them
     * @param codings one for each band
     */
    public static Dataset apply(Dataset stored, List<Coding> codings, DataFile.Reading reading) {
        return apply(stored, codings, reading, false);
    }

    /** The same for a colour key: a cell is missing only where every band has its mark, and then in all of them. */
    public static Dataset applyToWholeCells(Dataset stored, List<Coding> codings, DataFile.Reading reading) {
        return apply(stored, codings, reading, true);
    }

    private static Dataset apply(Dataset stored, List<Coding> given, DataFile.Reading reading, boolean whole) {
        if (reading == DataFile.Reading.PLAIN) {
            return stored;
        }
        List<Coding> codings = given.stream()
                .map(coding -> reading == DataFile.Reading.RAW ? coding.withoutPacking() : coding)
                .toList();
        TiledArray source = stored.cells();
        Metadata old = stored.metadata();
        List<CellType> types = new ArrayList<>();
        List<Band> bands = new ArrayList<>();
        boolean holes = source.hasHoles();
        for (int n = 0; n < codings.size(); n++) {
            Coding coding = codings.get(n);
            CellType type = source.cellType().bands().get(n);
            holes |= coding.canMask(type.channels().get(0));
            types.add(coding.packing().map(packing -> unpacked(type, packing)).orElse(type));
            // With a colour key, one band of a present cell may well equal its mark.
            boolean unique = coding.packing().isEmpty() && (!whole || codings.size() == 1);
            OptionalLong nodata = coding.marks().stream()
                    .filter(mark -> unique)
                    .mapToLong(Long::longValue)
                    .findFirst();
            Map<String, Attribute> attributes =
                    new LinkedHashMap<>(old.bands().get(n).attributes());
            if (reading == DataFile.Reading.RAW) {
                given.get(n).packing().map(Packing::attributes).ifPresent(attributes::putAll);
            }
            bands.add(new Band(old.bands().get(n).name(), attributes, nodata));
        }
        CellType type = source.cellType() instanceof StructType struct ? struct.withBands(types) : types.get(0);
        return new Dataset(
                new DerivedArray(source, type, holes, tile -> decode(tile.load(), source.cellType(), codings, whole)),
                new Metadata(old.axes(), bands, old.crs(), old.rotation(), old.attributes(), true),
                codings.stream().anyMatch(coding -> coding.packing().isPresent()));
    }

    private static CellType unpacked(CellType type, Packing packing) {
        return type instanceof ComplexType
                ? ComplexType.withParts(packing.type()).orElseThrow()
                : packing.type();
    }

    private static Tile decode(Tile tile, CellType type, List<Coding> codings, boolean whole) {
        byte[] shared = whole ? presenceInAnyBand(tile, codings) : null;
        List<Channel> channels = new ArrayList<>();
        for (int band = 0; band < codings.size(); band++) {
            Coding coding = codings.get(band);
            byte[] present = whole ? shared : coding.presence(tile.channel(channels.size()));
            for (int part = 0; part < type.bands().get(band).channels().size(); part++) {
                channels.add(decode(tile.channel(channels.size()), coding.packing(), present));
            }
        }
        return new Tile(tile.shape(), channels);
    }

    private static byte @Nullable [] presenceInAnyBand(Tile tile, List<Coding> codings) {
        byte[] any = new byte[tile.cells()];
        for (int band = 0; band < codings.size(); band++) {
            byte[] present = codings.get(band).presence(tile.channel(band));
            if (present == null) {
                return null;
            }
            for (int cell = 0; cell < any.length; cell++) {
                any[cell] |= present[cell];
            }
        }
        return any;
    }

    private static Channel decode(Channel stored, Optional<Packing> packing, byte @Nullable [] present) {
        Channel values = packing.map(how -> how.unpack(stored)).orElse(stored);
        if (present == null) {
            return values;
        }
        if (packing.isEmpty()) {
            values = Channel.allocate(stored.type(), present.length);
            System.arraycopy(stored.values(), 0, values.values(), 0, present.length);
        }
        for (int cell = 0; cell < present.length; cell++) {
            if (present[cell] == 0) {
                values.set(cell, 0);
            }
        }
        return new Channel(values.type(), values.values(), present);
    }
}
