package io.tilefuse.model.mesh;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.tile.Channel;
import java.io.Serializable;
import java.lang.ref.SoftReference;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The places of a curvilinear grid's cells. They can take a gigabyte, and most statements never ask for them. So each
 * part is read when it is first wanted, and held only as long as there is memory to spare. Thread-safe.
 */
public final class Mesh implements Serializable {
    private static final long serialVersionUID = 1;

    private final MeshOutline outline;
    private final transient MeshSource source;
    private final transient Map<MeshPart, SoftReference<Degrees>> parts = new EnumMap<>(MeshPart.class);
    private transient @Nullable String fingerprint;
    private transient @Nullable String digest;

    public Mesh(MeshOutline outline, MeshSource source) {
        this.outline = outline;
        this.source = source;
    }

    public MeshOutline outline() {
        return outline;
    }

    public synchronized Degrees read(MeshPart part) {
        SoftReference<Degrees> kept = parts.get(part);
        Degrees degrees = kept == null ? null : kept.get();
        if (degrees == null) {
            degrees = source.read(part);
            parts.put(part, new SoftReference<>(degrees));
        }
        return degrees;
    }

    public MeshPlaces centres() {
        return new MeshPlaces(outline, read(MeshPart.LONGITUDES), read(MeshPart.LATITUDES));
    }

    /** A hash of all the centres. By it thousands of files are seen to have one grid, without holding their numbers. */
    public synchronized String fingerprint() {
        if (fingerprint == null) {
            fingerprint = source.fingerprint()
                    .orElseGet(() -> hash(
                            Stream.of(MeshPart.LONGITUDES, MeshPart.LATITUDES).map(this::read)));
        }
        return fingerprint;
    }

    /** A hash of all its numbers. */
    public synchronized String digest() {
        if (digest == null) {
            digest = source.digest()
                    .orElseGet(() -> hash(outline.parts().stream().map(this::read)));
        }
        return digest;
    }

    public static String hash(Stream<Degrees> lists) {
        try {
            MessageDigest hash = MessageDigest.getInstance("SHA-256");
            lists.forEachOrdered(list -> list.addTo(hash));
            return HexFormat.of().formatHex(hash.digest());
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    /** Whether both have their cells in the same places, but for the rounding that files bring. */
    public boolean matches(Mesh other) {
        return equals(other)
                || (outline.rows() == other.outline.rows()
                        && outline.columns() == other.outline.columns()
                        && (fingerprint().equals(other.fingerprint())
                                || centres().matches(other.centres())));
    }

    /** Another process gets the numbers themselves, as primitive arrays. */
    private record SentMesh(MeshOutline outline, List<Object> parts) implements Serializable {
        private Object readResolve() {
            return new Mesh(outline, part -> {
                Object values = parts.get(outline.parts().indexOf(part));
                return new Degrees(new Channel(values instanceof float[] ? Atom.FLOAT : Atom.DOUBLE, values, null));
            });
        }
    }

    private Object writeReplace() {
        return new SentMesh(
                outline,
                outline.parts().stream()
                        .map(part -> read(part).channel().values())
                        .toList());
    }
}
