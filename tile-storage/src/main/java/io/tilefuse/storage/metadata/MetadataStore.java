package io.tilefuse.storage.metadata;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.mesh.Mesh;
import io.tilefuse.model.mesh.MeshPart;
import io.tilefuse.model.space.Domain;
import io.tilefuse.storage.entry.TreeRoot;
import io.tilefuse.storage.index.BoxTree;
import io.tilefuse.storage.index.PageStore;
import io.tilefuse.storage.jdbc.Staging;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Keeps metadata as small pieces in a copy-on-write tree. A version shares every page with the one before but those
 * whose pieces changed, so appending a step writes the end of one list of coordinates, however long that is. Decoded
 * metadata is cached by its root, which is never reused. The parts of a mesh lie
 * under keys of their own, in large pieces, which are read and written only when they must be. Thread-safe.
 */
public final class MetadataStore {
    private static final int FIRST_MESH_SECTION = 1 << 10;
    private static final int MESH_PIECE_BYTES = 16 << 10;
    private static final Domain BESIDE_MESH = MetadataPiece.keysOf(0, FIRST_MESH_SECTION);

    /** A stored byte may stand for a whole {@code long}. */
    private static final long MEMORY_PER_PIECE = (long) MetadataPiece.MOST_BYTES * Long.BYTES;

    /** @param pieces without those of a mesh, which gives its numbers up when memory is short */
    private record Decoded(Metadata metadata, int pieces) {}

    private final PageStore pages;
    private final Cache<TreeRoot, Decoded> cache = Caffeine.newBuilder()
            .maximumWeight(Runtime.getRuntime().maxMemory() / 32 / MEMORY_PER_PIECE)
            .weigher((TreeRoot root, Decoded decoded) -> decoded.pieces())
            .executor(Runnable::run)
            .build();

    public MetadataStore(PageStore pages) {
        this.pages = pages;
    }

    public Optional<Metadata> read(TreeRoot root) {
        return root.size() == 0
                ? Optional.empty()
                : Optional.of(cache.get(root, this::decode).metadata());
    }

    private Decoded decode(TreeRoot root) {
        List<MetadataPiece> pieces = tree(root).search(BESIDE_MESH);
        return new Decoded(
                MetadataFormat.read(
                        MetadataPiece.join(pieces),
                        Optional.of(part -> MetadataPiece.join(tree(root).search(keysOf(part)))
                                .get(0))),
                pieces.size());
    }

    private static Domain keysOf(MeshPart part) {
        return MetadataPiece.keysOf(FIRST_MESH_SECTION + part.number(), FIRST_MESH_SECTION + part.number() + 1);
    }

    /** Stores the version that follows the old one. */
    public TreeRoot write(TreeRoot old, Metadata metadata, Staging staging) {
        Metadata cut = MetadataFormat.withMeshCut(metadata);
        List<MetadataPiece> pieces = MetadataPiece.cut(MetadataFormat.writeBesideMesh(cut));
        Set<MetadataPiece> outdated = new HashSet<>(tree(old).search(BESIDE_MESH));
        List<MetadataPiece> added = new ArrayList<>();
        for (MetadataPiece piece : pieces) {
            if (!outdated.remove(piece)) {
                added.add(piece);
            }
        }
        Optional<Mesh> mesh = MetadataFormat.meshOf(cut);
        if (!read(old).flatMap(MetadataFormat::meshOf).map(Mesh::digest).equals(mesh.map(Mesh::digest))) {
            Stream.of(MeshPart.values())
                    .forEach(part -> outdated.addAll(tree(old).search(keysOf(part))));
            mesh.ifPresent(changed -> changed.outline()
                    .parts()
                    .forEach(part -> added.addAll(MetadataPiece.cut(
                            FIRST_MESH_SECTION + part.number(), MeshFormat.write(changed, part), MESH_PIECE_BYTES))));
        }
        TreeRoot root = tree(old).edit(outdated.stream().map(MetadataPiece::box).toList(), added, staging);
        // The given mesh reads from a file or from an older version, and neither will last.
        if (mesh.isEmpty()) {
            cache.put(root, new Decoded(cut, pieces.size()));
        }
        return root;
    }

    /** The pages of one version, for those who walk or retire them. */
    public BoxTree<?> pagesOf(TreeRoot root) {
        return tree(root);
    }

    private BoxTree<MetadataPiece> tree(TreeRoot root) {
        return new BoxTree<>(pages, MetadataPiece.FORMAT, root);
    }
}
