package io.tilefuse.storage.metadata;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.tilefuse.model.axes.Metadata;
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

/**
 * Keeps metadata as small pieces in a copy-on-write tree. A version shares every page with the one before but those
 * whose pieces changed, so appending a step writes the end of one list of coordinates, however long that is. Decoded
 * metadata is cached by its root, which is never reused. Thread-safe.
 */
public final class MetadataStore {
    private static final Domain EVERY_KEY = Domain.ofExtents(Domain.MOST_COORDINATE);

    /** A stored byte may stand for a whole {@code long}. */
    private static final long MEMORY_PER_PIECE = (long) MetadataPiece.MOST_BYTES * Long.BYTES;

    private final PageStore pages;
    private final Cache<TreeRoot, Metadata> cache = Caffeine.newBuilder()
            .maximumWeight(Runtime.getRuntime().maxMemory() / 32 / MEMORY_PER_PIECE)
            .weigher((TreeRoot root, Metadata metadata) -> (int) root.size())
            .executor(Runnable::run)
            .build();

    public MetadataStore(PageStore pages) {
        this.pages = pages;
    }

    public Optional<Metadata> read(TreeRoot root) {
        return root.size() == 0
                ? Optional.empty()
                : Optional.of(cache.get(
                        root,
                        key -> MetadataFormat.read(MetadataPiece.join(tree(root).search(EVERY_KEY)))));
    }

    /** Stores the version that follows the old one. */
    public TreeRoot write(TreeRoot old, Metadata metadata, Staging staging) {
        List<MetadataPiece> pieces = MetadataPiece.cut(MetadataFormat.write(metadata));
        Set<MetadataPiece> outdated = new HashSet<>(tree(old).search(EVERY_KEY));
        List<MetadataPiece> added = new ArrayList<>();
        for (MetadataPiece piece : pieces) {
            if (!outdated.remove(piece)) {
                added.add(piece);
            }
        }
        TreeRoot root = tree(old).edit(outdated.stream().map(MetadataPiece::box).toList(), added, staging);
        cache.put(root, metadata);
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
