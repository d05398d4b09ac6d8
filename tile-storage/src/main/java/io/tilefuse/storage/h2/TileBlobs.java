package io.tilefuse.storage.h2;

import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.sql.SQLException;
import java.util.Optional;
import org.h2.engine.Database;
import org.h2.message.DbException;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStoreException;
import org.h2.mvstore.db.LobStorageMap;
import org.h2.mvstore.db.MVPrimaryIndex;
import org.h2.mvstore.tx.TransactionStore;
import org.h2.result.SearchRow;
import org.h2.table.Table;
import org.h2.value.ValueBlob;
import org.h2.value.VersionedValue;
import org.h2.value.lob.LobDataDatabase;

/**
 * Finds the BLOBs of tiles in H2's maps, without SQL. A statement for each tile would take a cold JVM longer than the
 * tile's cells do. Whoever reads must have registered the version in use, so that its space is not used again.
 */
final class TileBlobs {
    private final Database engine;
    private final MVMap<Long, LobStorageMap.BlobMeta> blobs;
    private final BlobPages pages;

    TileBlobs(Database engine, FileChannel file) {
        TransactionStore maps = engine.getStore().getTransactionStore();
        this.engine = engine;
        this.blobs = LobStorageMap.openLobMap(maps);
        this.pages = new BlobPages(LobStorageMap.openLobDataMap(maps), file);
    }

    /** The bytes of a committed tile. */
    Optional<InputStream> open(long id) throws SQLException {
        try {
            Table table = engine.getMainSchema().findTableOrView(null, "TILES");
            VersionedValue<SearchRow> versions =
                    ((MVPrimaryIndex) table.getScanIndex(null)).getMVMap().get(id);
            return Optional.ofNullable(versions)
                    .map(VersionedValue::getCommittedValue)
                    .map(row -> open((ValueBlob) row.getValue(1)));
        } catch (MVStoreException | DbException failure) {
            throw DbException.toSQLException(failure);
        }
    }

    /** A small one lies in its row. */
    private InputStream open(ValueBlob content) {
        if (!(content.getLobData() instanceof LobDataDatabase apart)) {
            return content.getInputStream();
        }
        LobStorageMap.BlobMeta blob = blobs.get(apart.getLobId());
        return new BlobStream(pages, blob == null ? new byte[0] : blob.streamStoreId);
    }
}
