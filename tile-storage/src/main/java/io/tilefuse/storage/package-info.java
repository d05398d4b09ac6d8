/**
 * A database of collections of tiled arrays. Tiles come in through a {@link io.tilefuse.storage.Change} and go out
 * through a {@link io.tilefuse.storage.Snapshot}. The packages below this one are not for other modules.
 *
 * <p>Tiles and index pages never change. A write stores new ones, and then one small transaction points the catalog at
 * them. So readers take no locks, caches need no invalidation, and a crash leaves nothing but garbage.
 */
package io.tilefuse.storage;
