package io.tilefuse.model.mesh;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.tile.Channel;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;

/** Longitudes or latitudes, as floats or doubles. NaN is one that is missing. */
public record Degrees(Channel channel) {
    public static Degrees of(Atom type, int count, IntToDoubleFunction values) {
        Degrees all = new Degrees(Channel.allocate(type, count));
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
