package io.tilefuse.storage.h2;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.mvstore.MVStore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class H2FileTest {
    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void nobodySpinsOnAStoreThatHasFailed(@TempDir Path folder) throws IOException, SQLException {
        H2File file = new H2File(
                new ChunkFile(Disk.SYSTEM, folder.resolve("db.mv.db")),
                new CheckpointFile(Disk.SYSTEM.open(folder.resolve("checkpoint"))));
        file.create(sql -> true);
        Connection connection = file.connect(() -> {});
        MVStore store = ((SessionLocal) ((JdbcConnection) connection).getSession())
                .getDatabase()
                .getStore()
                .getMvStore();
        MVStore.TxCounter users = store.registerVersionUsage();
        store.closeImmediately();
        for (int n = 0; n < 100; n++) {
            store.decrementVersionUsageCounter(users);
        }

        file.connect(() -> {}).close();
        assertThat(store.registerVersionUsage()).isSameAs(users);
        file.close();
    }
}
