package io.tilefuse.model.mesh;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.tile.Channel;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;

/** Longitudes or latitudes, as floats or doubles. NaN is one that is missing. */
public record Degrees(Channel channel) {
    /**
     * A list in which all are missing, for its maker to fill. A mesh is shared between statements and is part of no plan's
     * memory, so each of its lists has a limit of its own.
     */
    public static Degrees missing(Atom type, int count) {
        long bytes = (long) count * type.bytes();
        long most = Runtime.getRuntime().maxMemory() / 4;
        if (bytes > most) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error(
                            "the latitudes or longitudes of a curvilinear grid take %,d MB, but may have only a quarter of the heap, which is %,d MB",
                            bytes >> 20, most >> 20)
                    .advise("Give Java more memory, as with JAVA_OPTS=-Xmx8g.");
        }
        return new Degrees(Channel.filled(type, count, type.fromDouble(Double.NaN)));
    }

    public static Degrees of(Atom type, int count, IntToDoubleFunction values) {
        Degrees all = missing(type, count);
        for (int n = 0; n < count; n++) {
            all.set(n, values.applyAsDouble(n));
        }
        return all;
    }

    public double get(int n) {
        return channel.values() instanceof float[] floats ? floats[n] : ((double[]) channel.values())[n];
    }

    /** Only their maker may, before anyone else sees them. */
    public void set(int n, double value) {
        if (channel.values() instanceof float[] floats) {
            floats[n] = (float) value;
        } else {
            ((double[]) channel.values())[n] = value;
        }
    }

    public int size() {
        return channel.length();
    }

    public Atom type() {
        return channel.type();
    }

    /** Those of some cells, each of which has so many. */
    public Degrees pick(int cells, int each, IntUnaryOperator sources) {
        return of(type(), cells * each, n -> get(sources.applyAsInt(n / each) * each + n % each));
    }

    void addTo(MessageDigest digest) {
        ByteBuffer bytes = ByteBuffer.allocate(1 << 16);
        int batch = bytes.capacity() / type().bytes();
        for (int done = 0; done < size(); done += batch) {
            StopSignal.check();
            channel.writeTo(bytes.clear(), done, Math.min(batch, size() - done));
            digest.update(bytes.flip());
        }
    }
}
