package io.tilefuse.formats.grib;

import io.tilefuse.formats.cells.DerivedArray;
import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.contract.Dataset;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.request.OpenRequest;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.util.List;
import java.util.stream.LongStream;

/** A file of GRIB messages, of either edition or both. */
public final class GribFile implements DataFile {
    /** The headings of a bulletin are shorter. */
    private static final int MOST_HEADING_BYTES = 1024;

    private final SeriesNames names;

    private GribFile(SeriesNames names) {
        this.names = names;
    }

    public static DataFile open(OpenRequest request) {
        return new GribFile(new SeriesNames(FieldSeries.among(MessageScan.fieldsOf(request.bytes()))));
    }

    /** Whether a file has a message near its start, as it does after the heading of a bulletin. */
    public static boolean followsHeading(Bytes file) {
        HeaderWindow window = new HeaderWindow(file);
        return LongStream.range(0, Math.min(MOST_HEADING_BYTES, file.size() - Long.BYTES))
                .anyMatch(at -> MessageScan.isMessage(window, at));
    }

    @Override
    public List<String> variables() {
        return names.all();
    }

    @Override
    public boolean offers(String variable) {
        return !names.meantBy(variable).isEmpty();
    }

    /** Each field has a scale of its own, so there are no raw numbers that would make one array. */
    @Override
    public Dataset read(String variable, Reading reading) {
        Dataset dataset = new SeriesDataset(names.get(variable)).named(variable);
        if (reading != Reading.PLAIN) {
            return dataset;
        }
        TiledArray cells = dataset.cells();
        return new Dataset(
                new DerivedArray(cells, cells.cellType(), false, tile -> withNan(tile.load())),
                Metadata.plain(cells.domain().dimension(), cells.cellType()));
    }

    private static Tile withNan(Tile tile) {
        Channel cells = tile.channel(0);
        for (int n = 0; n < cells.length(); n++) {
            if (!cells.has(n)) {
                cells.set(n, cells.type().fromDouble(Double.NaN));
            }
        }
        return new Tile(tile.shape(), List.of(new Channel(cells.type(), cells.values(), null)));
    }

    @Override
    public List<String> omissions(String variable) {
        return new SeriesDataset(names.get(variable)).omissions();
    }
}
