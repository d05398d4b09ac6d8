package io.tilefuse.storage.postgres;

import io.tilefuse.api.StorageException;
import io.tilefuse.storage.jdbc.Backend;
import io.tilefuse.storage.jdbc.BaseDatabase;
import io.tilefuse.storage.jdbc.ConnectionWork;
import io.tilefuse.storage.jdbc.Sql;
import io.tilefuse.storage.jdbc.Stores;
import io.tilefuse.storage.location.Location;
import io.tilefuse.storage.location.PostgresUrl;
import io.tilefuse.storage.location.StoreAddress;
import io.tilefuse.storage.location.StoreSize;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The stores of a database in PostgreSQL: the one that its URL names, and those that the table {@code stores} lists. */
public final class PostgresStores implements Stores {
    private volatile List<StoreAddress> addresses;
    private volatile List<Pool> pools;

    /** The catalog as the other stores know their {@link StoreOwnership owner}. Until it has been read, it owns none. */
    private volatile String owner = "";

    /** Connects to nothing until it has to. */
    public PostgresStores(List<StoreAddress> addresses) {
        this.addresses = List.copyOf(addresses);
        pools = addresses.stream().map(this::pool).toList();
    }

    static void createTable(Connection sql) throws SQLException {
        Sql.update(
                sql,
                "CREATE TABLE stores (number INTEGER PRIMARY KEY, url VARCHAR NOT NULL, store_id VARCHAR NOT NULL UNIQUE)");
    }

    /** Opens a database, or creates it in an empty schema. */
    public static BaseDatabase open(Location location) {
        PostgresUrl url = urlOf(location);
        SchemaLabel label;
        try (Pool pool = new Pool(url)) {
            label = pool.write("open the database", sql -> SchemaLabel.establish(sql, url, Optional.empty()));
        }
        if (!label.isCatalog()) {
            throw new StorageException(
                    location + " holds only tiles of a database. Name the one that it was added to as a store.");
        }
        PostgresStores stores = new PostgresStores(List.of(new StoreAddress(0, location, label.store())));
        return new BaseDatabase(stores, new PostgresPeers(stores.pools.get(0)));
    }

    public static boolean exists(Location location) {
        PostgresUrl url = urlOf(location);
        try (Pool pool = new Pool(url)) {
            return pool.read(() -> "open the database", sql -> SchemaLabel.read(sql, url))
                    .isPresent();
        }
    }

    private static PostgresUrl urlOf(Location location) {
        return new PostgresUrl(location.url()
                .orElseThrow(
                        () -> new StorageException("a store is named by a jdbc:postgresql: URL, not by a folder")));
    }

    private Pool pool(StoreAddress address) {
        PostgresUrl url = urlOf(address.location());
        ConnectionWork<Boolean> greeting = sql -> {
            if (!SchemaLabel.read(sql, url).map(SchemaLabel::store).equals(Optional.of(address.identity()))) {
                throw new SQLException("what answers there is not the store that had this database's tiles");
            }
            return true;
        };
        return new Pool(
                url, address.toString(), greeting, sql -> address.number() == 0 || StoreOwnership.require(sql, owner));
    }

    @Override
    public List<? extends Backend> all() {
        return pools;
    }

    public List<StoreAddress> addresses() {
        return addresses;
    }

    @Override
    public synchronized void reload() {
        List<StoreAddress> listed = new ArrayList<>(addresses.subList(0, 1));
        listed.addAll(catalog()
                .read(
                        () -> "list the stores",
                        sql -> Sql.query(
                                sql,
                                row -> new StoreAddress(
                                        row.getInt(1), Location.parse(row.getString(2)), row.getString(3)),
                                "SELECT number, url, store_id FROM stores ORDER BY number")));
        if (listed.size() > 1) {
            owner = readOwner();
        }
        List<Pool> before = pools;
        pools = listed.stream()
                .map(address -> addresses.contains(address) ? before.get(address.number()) : pool(address))
                .toList();
        addresses = List.copyOf(listed);
        before.stream().filter(pool -> !pools.contains(pool)).forEach(Pool::close);
    }

    private String readOwner() {
        return catalog().read(() -> "identify the catalog", StoreOwnership::ofCatalog);
    }

    /** Lists a new store, or the new URL of one that is listed. No other process may be doing the same. */
    public StoreAddress add(Location location) {
        PostgresUrl url = urlOf(location);
        String claimant = readOwner();
        return list(location, "add a store", sql -> {
            SchemaLabel label =
                    SchemaLabel.establish(sql, url, Optional.of(addresses.get(0).identity()));
            requireOurs(label, location);
            StoreOwnership.claim(sql, claimant);
            return label;
        });
    }

    /** The same for a store that another copy of the catalog owns, which can only read it from then on. */
    public StoreAddress attach(Location location) {
        PostgresUrl url = urlOf(location);
        String claimant = readOwner();
        return list(location, "attach a store", sql -> {
            SchemaLabel label = SchemaLabel.read(sql, url)
                    .orElseThrow(() -> new StorageException("there is no store in " + location + " to attach"));
            requireOurs(label, location);
            StoreOwnership.takeOver(sql, claimant);
            return label;
        });
    }

    private void requireOurs(SchemaLabel label, Location location) {
        if (!label.database().equals(addresses.get(0).identity())) {
            throw new StorageException(
                    location + " belongs to another database. Name an empty schema with currentSchema in the URL.");
        }
        if (label.isCatalog()) {
            throw new StorageException(location + " is store 0 of this database already");
        }
    }

    private StoreAddress list(Location location, String action, ConnectionWork<SchemaLabel> preparation) {
        SchemaLabel label;
        try (Pool store = new Pool(urlOf(location))) {
            label = store.write(action, preparation);
        }
        String upsert = """
                INSERT INTO stores SELECT COUNT(*) + 1, ?, ? FROM stores
                ON CONFLICT (store_id) DO UPDATE SET url = excluded.url RETURNING number""";
        long number = catalog()
                .write(action, sql -> Sql.numbers(sql, upsert, location.url().orElseThrow(), label.store()))
                .get(0);
        reload();
        return addresses.get((int) number);
    }

    public StoreSize sizeOf(int store) {
        String select = """
                SELECT (SELECT COUNT(*) FROM tiles), CAST(SUM(pg_total_relation_size(oid)) AS BIGINT) FROM pg_class
                WHERE relkind = 'r' AND relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema)""";
        return pools.get(store)
                .read(
                        () -> "count the tiles",
                        sql -> Sql.query(sql, row -> new StoreSize(row.getLong(1), row.getLong(2)), select))
                .get(0);
    }

    /** Has each store copy its tables into new files. Nobody can read them meanwhile, for however long that takes. */
    public void rewriteTables() {
        for (Pool store : pools) {
            String vacuum = store.equals(catalog()) ? "VACUUM FULL tiles, pages, garbage" : "VACUUM FULL tiles";
            store.read(() -> "compact the database", sql -> {
                int timeout = sql.getNetworkTimeout();
                sql.setNetworkTimeout(Runnable::run, 0);
                Sql.update(sql, vacuum);
                sql.setNetworkTimeout(Runnable::run, timeout);
                return true;
            });
        }
    }
}
