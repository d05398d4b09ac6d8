package io.tilefuse.engine.link;

import io.tilefuse.api.Overlap;
import io.tilefuse.engine.mosaic.FileWarp;
import io.tilefuse.formats.stac.StacAsset;
import io.tilefuse.formats.stac.StatedBand;
import io.tilefuse.ingest.cube.AxisReversal;
import io.tilefuse.ingest.cube.FileArrangement;
import io.tilefuse.ingest.cube.Recoding;
import io.tilefuse.ingest.cube.VariableReading;
import io.tilefuse.storage.record.RecordReader;
import io.tilefuse.storage.record.RecordWriter;
import java.time.Instant;
import java.util.List;

/** How a link keeps the way in which its files are read. All of this is part of the database's format. */
final class LinkFormat {
    private static final int RECODING = 0;
    private static final int REVERSAL = 1;
    private static final int WARP = 2;

    private static final int OVERLAPPING = 1;
    private static final int PARTIAL = 2;
    private static final int MOVED = 4;
    private static final int RULE_SHIFT = 3;
    private static final List<Overlap> RULES = List.of(Overlap.ERROR, Overlap.FIRST, Overlap.LAST);

    private LinkFormat() {}

    static int numberOf(FileArrangement files) {
        return (RULES.indexOf(files.rule()) << RULE_SHIFT)
                | (files.overlapping() ? OVERLAPPING : 0)
                | (files.partial() ? PARTIAL : 0)
                | (files.moved() ? MOVED : 0);
    }

    static FileArrangement arrangementOf(int number) {
        return new FileArrangement(
                RULES.get(number >> RULE_SHIFT),
                (number & OVERLAPPING) != 0,
                (number & PARTIAL) != 0,
                (number & MOVED) != 0);
    }

    static void write(RecordWriter out, VariableReading reading) {
        out.text(reading.variable()).flag(reading.raw()).list(reading.conversions(), conversion -> {
            if (conversion instanceof Recoding recoding) {
                write(out.number(RECODING), recoding.bands()).flag(recoding.raw());
            } else if (conversion instanceof AxisReversal reversal) {
                out.number(REVERSAL).number(reversal.axis());
            } else {
                ((FileWarp) conversion).write(out.number(WARP));
            }
        });
    }

    static VariableReading reading(RecordReader in) {
        return new VariableReading(in.text(), in.flag(), in.list(() -> switch (in.count()) {
            case RECODING -> new Recoding(bands(in), in.flag());
            case REVERSAL -> new AxisReversal(in.count());
            default -> FileWarp.read(in);
        }));
    }

    static void write(RecordWriter out, StacAsset asset) {
        write(out.text(asset.key()).text(asset.time().toString()), asset.bands());
    }

    static StacAsset asset(RecordReader in) {
        return new StacAsset(in.text(), Instant.parse(in.text()), bands(in));
    }

    private static RecordWriter write(RecordWriter out, List<StatedBand> bands) {
        return out.list(
                bands,
                band -> out.real(band.nodata())
                        .real(band.scale())
                        .real(band.offset())
                        .text(band.unit()));
    }

    private static List<StatedBand> bands(RecordReader in) {
        return in.list(() -> new StatedBand(in.real(), in.real(), in.real(), in.text()));
    }
}
