package io.tilefuse.formats.cells;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.StructType;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.util.ArrayList;
import java.util.List;

/** Arrays of one domain as the fields of a struct, tiled as the first of them is. */
public final class BandedArray extends DerivedArray {
    public BandedArray(List<String> names, List<TiledArray> bands) {
        this(names, bands, bands.stream().skip(1).map(CachedArray::new).toList());
    }

    private BandedArray(List<String> names, List<TiledArray> bands, List<CachedArray> others) {
        super(bands.get(0), typeOf(names, bands), bands.stream().anyMatch(TiledArray::hasHoles), first -> {
            List<Channel> channels = new ArrayList<>(first.load().channels());
            others.forEach(
                    band -> channels.addAll(Tiles.gather(band, first.box()).channels()));
            return new Tile(first.box(), channels);
        });
    }

    private static StructType typeOf(List<String> names, List<TiledArray> bands) {
        List<StructType.Field> fields = new ArrayList<>();
        for (int n = 0; n < bands.size(); n++) {
            TiledArray band = bands.get(n);
            if (!band.domain().equals(bands.get(0).domain())) {
                throw ErrorCode.CONVERSION_FAILED.error(
                        "%s and %s cannot be bands of one array: their domains are %s and %s",
                        names.get(0), names.get(n), bands.get(0).domain(), band.domain());
            }
            if (band.cellType() instanceof StructType) {
                throw ErrorCode.CONVERSION_FAILED.error("%s has bands of its own, so it cannot be one", names.get(n));
            }
            String name = names.get(n);
            fields.add(new StructType.Field(name.substring(name.lastIndexOf('/') + 1), band.cellType()));
        }
        return new StructType(fields);
    }
}
