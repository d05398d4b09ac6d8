package io.tilefuse.formats.jpeg2000;

import io.tilefuse.model.StopSignal;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Turns the packets of one tile into samples. Threads that decode tiles share nothing. */
final class TileDecoding {
    private final SampleBox tile;
    private final BlockDecoder blocks = new BlockDecoder();

    private TileDecoding(SampleBox tile) {
        this.tile = tile;
    }

    /** The samples of each band, row by row, without the finest levels if the tile is to be halved. */
    static List<int[]> samples(TileParts.CodedTile coded, Canvas canvas, int halvings) {
        int count = canvas.depths().size();
        List<BandCoding> codings = IntStream.range(0, count)
                .mapToObj(band -> new BandCoding(coded.headers(), band, count))
                .toList();
        Marker general = BandCoding.general(coded.headers());
        Map<Integer, List<Precinct>> precincts =
                TilePackets.read(coded.packets(), coded.box(), general, codings).stream()
                        .collect(Collectors.groupingBy(Precinct::band));
        TileDecoding decoding = new TileDecoding(coded.box());
        List<WaveletLevel> bands = IntStream.range(0, count)
                .mapToObj(band -> decoding.band(
                        codings.get(band), precincts.getOrDefault(band, List.of()), canvas.bits(band), halvings))
                .toList();
        if (general.at(4) != 0 && count >= 3) {
            if (codings.stream()
                            .limit(3)
                            .map(BandCoding::isReversible)
                            .distinct()
                            .count()
                    > 1) {
                throw Jpeg2000Errors.damaged("its colours have different wavelets");
            }
            bands.get(0).restoreColours(bands.get(1), bands.get(2));
        }
        return IntStream.range(0, count)
                .mapToObj(band -> inRange(bands.get(band).rounded(), canvas.bits(band), canvas.isSigned(band)))
                .toList();
    }

    private WaveletLevel band(BandCoding coding, List<Precinct> precincts, int bits, int halvings) {
        if (halvings > coding.levels()) {
            throw Jpeg2000Errors.unsupported("tiles that have fewer levels than the others");
        }
        WaveletLevel samples = level(coding, precincts, bits, 0);
        for (int level = 1; level <= coding.levels() - halvings; level++) {
            WaveletLevel finer = level(coding, precincts, bits, level);
            finer.compose(samples);
            samples = finer;
        }
        return samples;
    }

    /** A level with the values of its own subbands. */
    private WaveletLevel level(BandCoding coding, List<Precinct> precincts, int bits, int level) {
        SampleBox box = tile.halved(coding.levels() - level);
        WaveletLevel values = coding.isReversible() ? new IntegerLevel(box) : new RealLevel(box);
        precincts.stream()
                .filter(precinct -> precinct.level() == level)
                .flatMap(precinct -> precinct.groups().stream())
                .forEach(group -> {
                    float step = coding.step(group.subband, bits + Integer.bitCount(group.orientation));
                    group.blocks().forEach(block -> place(block, group.orientation, step, values));
                });
        return values;
    }

    /** The coarsest level is one subband, whose places are its own. */
    private void place(CodeBlock block, int orientation, float step, WaveletLevel level) {
        StopSignal.check();
        blocks.decode(block, orientation);
        SampleBox box = block.box;
        for (int row = 0; row < box.height(); row++) {
            int at = orientation == 0
                    ? (int) ((box.top() + row - level.box.top()) * level.box.width() + box.left() - level.box.left())
                    : level.placeOf(box.top() + row, box.left(), orientation);
            level.fill(at, orientation == 0 ? 1 : 2, blocks.values(), blocks.rowStart(row), box.width(), step);
        }
    }

    /** Unsigned samples are coded around 0. Lossy coding, and halving, may take any sample past its range. */
    private static int[] inRange(int[] samples, int bits, boolean signed) {
        int half = 1 << (bits - 1);
        int shift = signed ? 0 : half;
        for (int n = 0; n < samples.length; n++) {
            samples[n] = Math.max(-half, Math.min(half - 1, samples[n])) + shift;
        }
        return samples;
    }
}
