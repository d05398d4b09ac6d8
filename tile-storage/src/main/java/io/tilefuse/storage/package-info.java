/**
 * A database of collections of tiled arrays. Tiles come in through a {@link io.tilefuse.storage.contract.Change} and go out
 * through a {@link io.tilefuse.storage.contract.Snapshot}. Other modules use this package, {@code contract},
 * {@code location} and {@code listing}.
 *
 * <p>Tiles and index pages never change. A write stores new ones, and then one small transaction points the catalog at
 * them. So readers take no locks, caches need no invalidation, and a crash leaves nothing but garbage.
 */
package io.tilefuse.storage;
