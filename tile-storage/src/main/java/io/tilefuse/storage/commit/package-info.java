/**
 * The life of versions: commits publish them, leases keep them readable, and the collector deletes what none can reach.
 * Start at {@link io.tilefuse.storage.commit.Versions}.
 */
package io.tilefuse.storage.commit;
