package io.tilefuse.formats.geo;

import io.tilefuse.api.ErrorCode;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;

/** Vertices as Shapefiles and WKB store them: doubles, x first. */
final class PackedVertices {
    private PackedVertices() {}

    /** Takes x and y of each from the buffer, and passes over its other numbers. */
    static double[] take(ByteBuffer from, int count, int numbersEach) {
        double[] path = new double[2 * fitting(from, count, numbersEach * Double.BYTES)];
        for (int n = 0; n < path.length; n += 2) {
            path[n] = from.getDouble();
            path[n + 1] = from.getDouble();
            from.position(from.position() + (numbersEach - 2) * Double.BYTES);
            if (!Double.isFinite(path[n]) || !Double.isFinite(path[n + 1])) {
                throw ErrorCode.BAD_GEOMETRY.error("a shape has the vertex (%s %s)", path[n], path[n + 1]);
            }
        }
        return path;
    }

    /** A count that the file states, if that many items can follow. */
    static int fitting(ByteBuffer from, int count, int leastBytesEach) {
        if (count < 0 || count > from.remaining() / leastBytesEach) {
            throw new BufferUnderflowException();
        }
        return count;
    }
}
