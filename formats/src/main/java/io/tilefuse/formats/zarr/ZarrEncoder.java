package io.tilefuse.formats.zarr;

import io.tilefuse.formats.cf.CfLayout;
import io.tilefuse.formats.contract.CellQueue;
import io.tilefuse.formats.contract.CellSource;
import io.tilefuse.formats.contract.Encoder;
import io.tilefuse.formats.io.PackingBatch;
import io.tilefuse.formats.io.SendBuffer;
import io.tilefuse.formats.request.EncodeRequest;
import io.tilefuse.model.exchange.EncoderInput;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Tile;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.function.Supplier;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes a Zarr store as a zip stream. Its chunks follow each other in cell order, so only a few are ever in memory. */
public final class ZarrEncoder implements Encoder {
    private static final int MOST_CHUNK_CELLS = 1 << 20;
    private static final int MOST_CHUNK_BYTES = 8 << 20;

    /** Entries have no date of their own, so that one query gives the same bytes every time. */
    private static final LocalDateTime UNDATED = LocalDateTime.of(1980, 2, 1, 0, 0);

    private final CfLayout variables;

    public ZarrEncoder(EncodeRequest request) {
        this.variables = ZarrLayout.variablesOf(request);
    }

    @Override
    public String mediaType() {
        return "application/zip";
    }

    @Override
    public String extension() {
        return "zarr.zip";
    }

    @Override
    public EncoderInput input() {
        return variables.input();
    }

    @Override
    public void write(Domain placed, CellSource cells, OutputStream out) throws IOException {
        Domain domain = Domain.ofExtents(placed.extents());
        Grid grid = Grid.slabs(
                domain,
                Math.min(MOST_CHUNK_CELLS, MOST_CHUNK_BYTES / input().cellType().bytes()));
        ZarrLayout layout = new ZarrLayout(variables, domain, grid.unit());
        try (SendBuffer unsent = new SendBuffer()) {
            // Not closed, for that would make the file look whole after a failure.
            ZipOutputStream zip = new ZipOutputStream(unsent);
            for (Map.Entry<String, Supplier<byte[]>> value : layout.known().entrySet()) {
                put(zip, value.getKey(), value.getValue().get());
            }
            CellQueue runs = new CellQueue(cells);
            PackingBatch batch = new PackingBatch(cells::forEach);
            for (Domain box : grid.cut(domain)) {
                // No cells are held while a reader may pause.
                if (addChunks(
                        batch,
                        zip,
                        layout,
                        grid.steps(box),
                        runs.fill(Tile.allocate(input().cellType().channels(), box)))) {
                    batch.flush();
                    unsent.sendTo(out);
                }
            }
            batch.flush();
            zip.finish();
            unsent.sendTo(out);
        }
    }

    /** Says whether that filled the batch. */
    private static boolean addChunks(
            PackingBatch batch, ZipOutputStream zip, ZarrLayout layout, Domain step, Tile cells) throws IOException {
        boolean filled = false;
        for (CfLayout.Data band : layout.bands()) {
            filled |= batch.add(
                    (long) cells.cells() * band.type().bytes(),
                    () -> layout.encode(band, cells),
                    packed -> put(zip, ZarrLayout.key(band, step.origin()), packed));
        }
        return filled;
    }

    private static void put(ZipOutputStream zip, String key, byte[] value) throws IOException {
        CRC32 sum = new CRC32();
        sum.update(value);
        ZipEntry entry = new ZipEntry(key);
        entry.setMethod(ZipEntry.STORED);
        entry.setSize(value.length);
        entry.setCrc(sum.getValue());
        entry.setTimeLocal(UNDATED);
        zip.putNextEntry(entry);
        zip.write(value);
        zip.closeEntry();
    }
}
