package io.tilefuse.ingest.cube;

import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.cells.Coding;
import io.tilefuse.formats.cells.Masking;
import io.tilefuse.formats.cells.Packing;
import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.contract.Dataset;
import io.tilefuse.formats.stac.StatedBand;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.Metadata;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads a file's stored numbers as its STAC item says.
 *
 * @param bands one for each of the file's
 * @param raw whether packed values stay packed
 */
public record Recoding(List<StatedBand> bands, boolean raw) implements Conversion {
    @Override
    public TiledArray apply(TiledArray cells, Metadata ofFile) {
        return of(new Dataset(cells, ofFile)).cells();
    }

    public Dataset of(Dataset stored) {
        List<Coding> codings = new ArrayList<>();
        List<Band> described = new ArrayList<>();
        for (StatedBand band : bands) {
            Atom type = stored.cells()
                    .cellType()
                    .bands()
                    .get(codings.size())
                    .channels()
                    .get(0);
            Band own = stored.metadata().bands().get(codings.size());
            Coding coding = Coding.NONE.markingAround(type, band.nodata());
            if (own.nodata().isPresent()) {
                coding = coding.markingBits(own.nodata().getAsLong());
            }
            codings.add(
                    band.isPacked() ? coding.packed(new Packing(band.scale(), band.offset(), Atom.DOUBLE)) : coding);
            own = band.isPacked() ? own.withoutPacking() : own;
            described.add(band.unit().isEmpty() ? own : own.withText(Band.UNITS, band.unit()));
        }
        return Masking.apply(
                new Dataset(stored.cells(), stored.metadata().withBands(described)), codings, DataFile.Reading.of(raw));
    }
}
