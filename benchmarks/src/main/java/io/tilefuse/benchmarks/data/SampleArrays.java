package io.tilefuse.benchmarks.data;

import io.tilefuse.api.Upload;
import io.tilefuse.benchmarks.rig.EmbeddedDatabase;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The noisy arrays that the {@link TypicalQuery}s read, each with the same number of cells: {@code field} (floats), {@code cube}
 * (the same floats, as {@value #STEPS} time steps), {@code scene} (two 16-bit bands) and {@code grey} (chars).
 */
public final class SampleArrays {
    static final int COLUMNS = 2048;
    static final int STEPS = 32;

    final int rows;
    final float[] field;
    final short[] scene;
    final Noise grey;

    /** The number of rows must be a multiple of {@value #STEPS}. */
    public SampleArrays(int rows) {
        this.rows = rows;
        field = new float[rows * COLUMNS];
        scene = new short[2 * field.length];
        grey = new Noise(rows, COLUMNS, 2);
        SplittableRandom random = new SplittableRandom(3);
        for (int cell = 0; cell < field.length; cell++) {
            field[cell] = random.nextFloat(-1, 1);
            scene[2 * cell] = (short) random.nextInt(1, 6000);
            scene[2 * cell + 1] = (short) random.nextInt(1, 5000);
        }
    }

    public void store(EmbeddedDatabase database) {
        ByteBuffer floats = ByteBuffer.allocate(field.length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        floats.asFloatBuffer().put(field);
        ByteBuffer bands = ByteBuffer.allocate(scene.length * Short.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bands.asShortBuffer().put(scene);
        String cube = "[0:%d,0:%d,0:%d]".formatted(STEPS - 1, rows / STEPS - 1, COLUMNS - 1);

        database.execute("create type Scene as (green ushort, swir ushort) mdarray [x, y]");
        database.execute("create type Scenes as set (Scene)");
        store(database, "field", "FloatSet", Upload.of(floats.array()).asCells(grey.domain(), "FloatImage"));
        store(database, "cube", "FloatSet3", Upload.of(floats.array()).asCells(cube, "FloatCube"));
        store(database, "scene", "Scenes", Upload.of(bands.array()).asCells(grey.domain(), "Scene"));
        grey.store(database, "grey", "");
    }

    private static void store(EmbeddedDatabase database, String collection, String setType, Upload cells) {
        database.execute("create collection " + collection + " " + setType);
        database.execute("insert into " + collection + " values $1", cells);
    }

    /** Queries that read every array and have another shape than any job. They warm all but the jobs' own kernels. */
    public List<String> otherQueries() {
        return List.of(
                "select max_cells(f * f - f) from field as f",
                "select count_cells(s.green < s.swir) from scene as s",
                "select count_cells(g * g > 99) from grey as g",
                "select min_cells(condense + over t in [0:%d] using abs(c[t[0],*:*,*:*])) from cube as c"
                        .formatted(STEPS - 1));
    }
}
