package io.tilefuse.formats.picture;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.formats.contract.CellSource;
import io.tilefuse.formats.contract.Encoder;
import io.tilefuse.formats.io.Spool;
import io.tilefuse.formats.raw.RawCells;
import io.tilefuse.formats.request.EncodeRequest;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.axes.Nodata;
import io.tilefuse.model.exchange.EncoderInput;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.type.NullSet;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Writes a field, which is numbers that a picture's samples cannot hold, in the colours of its map tiles. The range of
 * the values must be known before the first pixel, so the cells wait in a spool.
 */
public final class FieldEncoder implements Encoder {
    private static final int SPOOL_BYTES = 1 << 22;
    private static final int RUN_CELLS = 1 << 16;

    private final PictureLayout canvas;
    private final int samples;
    private final Encoder picture;
    private final EncoderInput input;
    private final ColourRamp ramp;

    /** For each band, the values that are left blank as missing cells are. */
    private final List<List<NullSet.Range>> blanks;

    /**
     * @param samples 3 for red, green and blue, or 4 with alpha
     * @param format makes the encoder of so many {@code char} bands
     */
    public FieldEncoder(PictureLayout canvas, int samples, Function<EncodeRequest, Encoder> format) {
        EncodeRequest request = canvas.request();
        CellType type = request.cellType();
        EncoderInput reals =
                canvas.input(type.channels().stream().allMatch(Atom.FLOAT::holds) ? Atom.FLOAT : Atom.DOUBLE);
        this.canvas = canvas;
        this.samples = samples;
        this.picture = format.apply(request.painted(samples));
        this.input = reals.marking(Nodata.of(reals.cellType(), request.meaning().bands()));
        this.ramp = ColourRamp.parse(ColourRamp.usualFor(type));
        List<Double> nodata = request.nodata();
        this.blanks = IntStream.range(0, type.channels().size())
                .mapToObj(band -> {
                    List<NullSet.Range> ranges = new ArrayList<>(request.nulls().ranges());
                    if (!nodata.isEmpty()) {
                        Atom atom = type.channels().get(band);
                        double mark = atom == Atom.FLOAT ? nodata.get(band).floatValue() : nodata.get(band);
                        ranges.add(new NullSet.Range(mark, mark));
                    }
                    return ranges;
                })
                .toList();
    }

    /** Whether the request is for a field, in a format whose samples hold these types. */
    public static boolean suits(EncodeRequest request, List<Atom> held) {
        return request.isFaithful()
                && Painter.canPaint(request.cellType())
                && !held.containsAll(request.cellType().channels());
    }

    @Override
    public String mediaType() {
        return picture.mediaType();
    }

    @Override
    public String extension() {
        return picture.extension();
    }

    @Override
    public EncoderInput input() {
        return input;
    }

    @Override
    public void write(Domain domain, CellSource cells, OutputStream out) throws IOException {
        try (Spool spool = new Spool(SPOOL_BYTES)) {
            for (Tile run = cells.next(); run != null; run = cells.next()) {
                RawCells.write(run, spool);
            }
            TiledArray field = RawCells.over(spool, input.cellType(), Domain.ofExtents(domain.cells()));
            Painter painter = new Painter(ramp, ColourRange.of(sample(field)));
            Iterator<Tile> runs = LongStream.iterate(0, first -> first < domain.cells(), first -> first + RUN_CELLS)
                    .mapToObj(first ->
                            pixels(painter.paint(read(field, first, Math.min(RUN_CELLS, domain.cells() - first)))))
                    .iterator();
            picture.write(domain, () -> runs.hasNext() ? runs.next() : null, out);
        }
    }

    /** The cells of a map's level 0, as one band. Their offsets in the array are multiples of a step, whichever way it is drawn. */
    private Tile sample(TiledArray field) {
        long width = canvas.width();
        long height = canvas.height();
        long step = 1L << ColourRange.halvings(width, height);
        List<Double> values = new ArrayList<>();
        for (long y = canvas.orientation().flipsY() ? (height - 1) % step : 0; y < height; y += step) {
            for (Channel band : read(field, y * width, width).channels()) {
                double[] row = Painter.values(band);
                for (long x = canvas.orientation().flipsX() ? (width - 1) % step : 0; x < width; x += step) {
                    values.add(row[(int) x]);
                }
            }
        }
        double[] all = values.stream().mapToDouble(Double::doubleValue).toArray();
        return new Tile(Domain.ofExtents(all.length), List.of(new Channel(Atom.DOUBLE, all, null)));
    }

    private Tile read(TiledArray field, long first, long count) {
        StopSignal.check();
        Tile run = Tiles.gather(field, Domain.ofExtents(count).movedTo(new long[] {first}));
        return new Tile(
                run.shape(),
                IntStream.range(0, blanks.size())
                        .mapToObj(band -> withHoles(run.channel(band), blanks.get(band)))
                        .toList());
    }

    private static Channel withHoles(Channel band, List<NullSet.Range> blank) {
        double[] values = Painter.values(band);
        byte[] present = new byte[values.length];
        for (int n = 0; n < values.length; n++) {
            boolean shown = !Double.isNaN(values[n]);
            for (NullSet.Range range : blank) {
                shown &= !(range.lo() <= values[n] && values[n] <= range.hi());
            }
            present[n] = (byte) (shown ? 1 : 0);
        }
        return new Channel(band.type(), band.values(), present);
    }

    private Tile pixels(int[] colours) {
        List<Channel> bands = new ArrayList<>();
        for (int band = 0; band < samples; band++) {
            byte[] levels = new byte[colours.length];
            int shift = Byte.SIZE * (Integer.BYTES - 1 - band);
            for (int n = 0; n < levels.length; n++) {
                levels[n] = (byte) (colours[n] >> shift);
            }
            bands.add(new Channel(Atom.CHAR, levels, null));
        }
        return new Tile(Domain.ofExtents(colours.length), bands);
    }
}
