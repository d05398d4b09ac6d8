package io.tilefuse.benchmarks.data;

import io.tilefuse.benchmarks.rig.EmbeddedDatabase;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The example of {@code docs/reuse.md}: a ball that 13 cameras see, and its volume in a grid of 64³ voxels. */
public final class Cameras {
    public static final int VOXELS = 64 * 64 * 64;

    private static final int CAMERAS = 13;
    private static final double ANGLE = 0.4833;
    private static final int RADIUS = 60;

    /** Some frames, a step apart. */
    public record Window(int first, int step, int count) {
        public IntStream frames() {
            return IntStream.range(0, count).map(n -> first + step * n);
        }
    }

    private Cameras() {}

    public static void store(EmbeddedDatabase database, int frames) {
        Stream.of(
                        "create type Pixel as (y short, x short)",
                        "create type Silhouettes as bool mdarray [frame, camera, y, x]",
                        "create type SilhouetteSet as set (Silhouettes)",
                        "create collection silhouettes SilhouetteSet",
                        """
                        select marray c in [0:12], i in [-32:31], j in [-32:31], k in [-32:31] values (Pixel) {
                          240 - 600 * k / (160 + i * cos(0.4833 * c) + j * sin(0.4833 * c)),
                          320 + 600 * (j * cos(0.4833 * c) - i * sin(0.4833 * c)) / (160 + i * cos(0.4833 * c) + j * sin(0.4833 * c))}
                        into pixels""",
                        """
                        select marray f in [0:%d], c in [0:12] values
                          p[c, (long) (14 * cos(f / 9)), (long) (14 * sin(f / 7)), (long) (12 * sin(f / 5))]
                        into centres from pixels as p""".formatted(frames - 1),
                        "insert into silhouettes values marray p in [0:0, 0:12, 0:479, 0:639] values false tiling regular [0:0, 0:0, 0:479, 0:639]",
                        """
                        update silhouettes as s set s assign marray f in [0:%d], c in [0:12], y in [0:479], x in [0:639] values
                          (y - b[f, c].y) * (y - b[f, c].y) + (x - b[f, c].x) * (x - b[f, c].x) < 60 * 60
                        from centres as b""".formatted(frames - 1))
                .forEach(database::execute);
    }

    /** The occupied voxels of each frame, or with the prefix {@code not} the empty ones. */
    public static String volumes(Window window, String prefix) {
        return """
                select marray n in [0:%d], i in [-32:31], j in [-32:31], k in [-32:31] values
                  %s(condense and over c in [0:12] using s[%d + %d * n, c, p[c, i, j, k].y, p[c, i, j, k].x])
                from silhouettes as s, pixels as p""".formatted(window.count - 1, prefix, window.first, window.step);
    }

    /** How many pixels of all the frames pass a costly test. */
    public static String count(Window window, double threshold) {
        return """
                select count_cells(marray n in [0:%d], c in [0:12], y in [0:479], x in [0:639] values
                  exp(sin(s[%d + %d * n, c, y, x] + 0.01 * y) * cos(0.01 * x)) > %s)
                from silhouettes as s""".formatted(window.count - 1, window.first, window.step, threshold);
    }

    /** One frame of {@link #volumes}, by plain loops. */
    public static byte[] volume(int frame) {
        byte[] occupied = new byte[VOXELS];
        Arrays.fill(occupied, (byte) 1);
        for (int camera = 0; camera < CAMERAS; camera++) {
            double cos = Math.cos(ANGLE * camera);
            double sin = Math.sin(ANGLE * camera);
            int[] centre = pixel(cos, sin, (int) (14 * Math.cos(frame / 9.0)), (int) (14 * Math.sin(frame / 7.0)), (int)
                    (12 * Math.sin(frame / 5.0)));
            for (int voxel = 0; voxel < VOXELS; voxel++) {
                int[] seen = pixel(cos, sin, voxel / 4096 - 32, voxel / 64 % 64 - 32, voxel % 64 - 32);
                int down = seen[0] - centre[0];
                int across = seen[1] - centre[1];
                if (down * down + across * across >= RADIUS * RADIUS) {
                    occupied[voxel] = 0;
                }
            }
        }
        return occupied;
    }

    private static int[] pixel(double cos, double sin, int i, int j, int k) {
        double depth = 160 + i * cos + j * sin;
        return new int[] {(int) (240 - 600 * k / depth), (int) (320 + 600 * (j * cos - i * sin) / depth)};
    }

    /** Two library functions for each pixel of one camera, as an array. */
    public static String shades(Window window, double gain) {
        return """
                select marray n in [0:%d], y in [0:479], x in [0:639] values (float) exp(sin(s[%d + %d * n, 0, y, x] + %s * (x + y)))
                from silhouettes as s""".formatted(window.count - 1, window.first, window.step, gain);
    }
}
