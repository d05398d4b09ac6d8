package io.tilefuse.engine;

import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A Zarr store of floats over time, y and x. A cell is 1000 times its day, plus its y, plus its x.
 *
 * @param days the coordinate of each step
 */
record ZarrSeries(List<Integer> days, int side, Domain chunk) {
    static ZarrSeries of(IntStream days, int side, long... chunk) {
        return new ZarrSeries(days.boxed().toList(), side, Domain.ofExtents(chunk));
    }

    /** The files of the array alone, by name. */
    Map<String, byte[]> array() {
        Domain whole = Domain.ofExtents(days.size(), side, side);
        Map<String, byte[]> files = new HashMap<>();
        files.put(".zarray", header(whole, chunk));
        files.put(".zattrs", json("{'_ARRAY_DIMENSIONS':['time','y','x']}"));
        Grid grid = new Grid(chunk);
        for (Domain part : grid.cut(whole)) {
            ByteBuffer cells = floats(chunk.cells());
            for (long t = part.lo(0); t < part.lo(0) + chunk.extent(0); t++) {
                for (long y = part.lo(1); y < part.lo(1) + chunk.extent(1); y++) {
                    for (long x = part.lo(2); x < part.lo(2) + chunk.extent(2); x++) {
                        cells.putFloat(t < days.size() ? 1000 * days.get((int) t) + (int) (y + x) : 0);
                    }
                }
            }
            Domain step = grid.steps(part);
            files.put(step.lo(0) + "." + step.lo(1) + "." + step.lo(2), cells.array());
        }
        return files;
    }

    /** Writes a group with the array and its dates. */
    void writeTo(Path store) throws IOException {
        Path cells = Files.createDirectories(store.resolve("v"));
        for (Map.Entry<String, byte[]> file : array().entrySet()) {
            Files.write(cells.resolve(file.getKey()), file.getValue());
        }
        Path time = Files.createDirectories(store.resolve("time"));
        ByteBuffer dates = floats(days.size());
        days.forEach(day -> dates.putFloat((float) day));
        Files.write(time.resolve("0"), dates.array());
        Files.write(time.resolve(".zarray"), header(Domain.ofExtents(days.size()), Domain.ofExtents(days.size())));
        Files.write(time.resolve(".zattrs"), json("{'_ARRAY_DIMENSIONS':['time'],'units':'days since 2004-01-01'}"));
        Files.write(store.resolve(".zgroup"), json("{'zarr_format':2}"));
    }

    private static ByteBuffer floats(long count) {
        return ByteBuffer.allocate((int) count * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static byte[] header(Domain shape, Domain chunks) {
        return json(
                "{'zarr_format':2,'dtype':'<f4','order':'C','compressor':null,'filters':null,'fill_value':null,'shape':%s,'chunks':%s}"
                        .formatted(Arrays.toString(shape.extents()), Arrays.toString(chunks.extents())));
    }

    private static byte[] json(String text) {
        return text.replace('\'', '"').getBytes(StandardCharsets.UTF_8);
    }
}
