package io.tilefuse.benchmarks.data;

import io.tilefuse.api.Upload;
import io.tilefuse.benchmarks.rig.CheckedQuery;
import io.tilefuse.benchmarks.rig.EmbeddedDatabase;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.SplittableRandom;

/** 512 by 512 doubles near 1, whose high powers neither overflow nor vanish. */
public final class Factors {
    private final double[] cells =
            new SplittableRandom(1).doubles(512 * 512, 0.98, 1.02).toArray();

    public void store(EmbeddedDatabase database) {
        ByteBuffer bytes = ByteBuffer.allocate(cells.length * Double.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asDoubleBuffer().put(cells);
        database.execute("create collection factors DoubleSet");
        database.execute(
                "insert into factors values $1", Upload.of(bytes.array()).asCells("[0:511,0:511]", "DoubleImage"));
    }

    /** The sum of {@code x*x*...*x}, with this many multiplications. */
    public CheckedQuery product(int operations) {
        return new CheckedQuery(
                "select add_cells(x" + "*x".repeat(operations) + ") from factors as x",
                Arrays.stream(cells).map(x -> Math.pow(x, operations + 1)).sum(),
                1e-10);
    }
}
