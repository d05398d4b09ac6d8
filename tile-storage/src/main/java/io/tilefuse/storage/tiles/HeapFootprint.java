package io.tilefuse.storage.tiles;

import com.sun.management.HotSpotDiagnosticMXBean;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.lang.management.ManagementFactory;

/**
 * The heap that a tile really takes. The G1 collector gives each array of half a region or more whole regions of its
 * own, so in a small heap a megabyte of cells and its header take two. A cache that counted cells would overflow.
 */
final class HeapFootprint {
    /** The objects around the cells, which are most of a tiny tile. */
    private static final int TILE_BYTES = 256;

    private static final int ARRAY_BYTES = 48;

    /** Left to itself, G1 makes no smaller regions than this. */
    private static final long LEAST_REGION =
            Math.max(1 << 20, Runtime.getRuntime().maxMemory() / 2048);

    /** Apart, because asking the JVM is slow and most processes never need to. */
    private static final class G1 {
        /** Zero under any other collector. */
        static final long REGION = Long.parseLong(ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                .getVMOption("G1HeapRegionSize")
                .getValue());
    }

    private HeapFootprint() {}

    static int of(Tile tile) {
        long bytes = TILE_BYTES;
        for (Channel channel : tile.channels()) {
            bytes += array((long) tile.cells() * channel.type().bytes());
            bytes += channel.present() == null ? 0 : array(tile.cells());
        }
        return (int) Math.min(bytes, Integer.MAX_VALUE);
    }

    private static long array(long content) {
        long bytes = ARRAY_BYTES + content;
        if (2 * bytes < LEAST_REGION || G1.REGION == 0 || 2 * bytes < G1.REGION) {
            return bytes;
        }
        return (bytes + G1.REGION - 1) / G1.REGION * G1.REGION;
    }
}
