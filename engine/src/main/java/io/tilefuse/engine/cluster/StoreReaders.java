package io.tilefuse.engine.cluster;

import io.tilefuse.model.tile.TileRef;
import io.tilefuse.storage.TileAddress;
import io.tilefuse.storage.TileReader;
import io.tilefuse.storage.location.StoreAddress;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** An executor's connections and cached tiles. Those for one list of stores are kept until another is wanted. */
final class StoreReaders {
    private static final long CACHE_BYTES = Runtime.getRuntime().maxMemory() / 3;

    private final Map<List<StoreAddress>, Loan> open = new HashMap<>();

    synchronized Loan lend(List<StoreAddress> stores) {
        Loan loan = open.computeIfAbsent(stores, Loan::new);
        loan.borrowers++;
        for (Iterator<Loan> each = open.values().iterator(); each.hasNext(); ) {
            Loan other = each.next();
            if (other.borrowers == 0) {
                each.remove();
                other.reader.close();
            }
        }
        return loan;
    }

    /** Each borrower closes it once. */
    final class Loan implements AutoCloseable {
        private final TileReader reader;
        private int borrowers;

        private Loan(List<StoreAddress> stores) {
            reader = new TileReader(stores, CACHE_BYTES);
        }

        TileRef tile(TileAddress address) {
            return reader.tile(address);
        }

        @Override
        public void close() {
            synchronized (StoreReaders.this) {
                borrowers--;
            }
        }
    }
}
