package io.tilefuse.spark.source;

import io.tilefuse.storage.location.Location;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/** What {@code spark.read.format("tilefuse")} finds. Spark makes one for each {@code load}. */
public final class TilefuseSource implements TableProvider, DataSourceRegister {
    private @Nullable QueryTable table;

    /** For Spark's service loader. */
    public TilefuseSource() {}

    @Override
    public String shortName() {
        return "tilefuse";
    }

    @Override
    public StructType inferSchema(CaseInsensitiveStringMap options) {
        return table(options).fields();
    }

    @Override
    public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> properties) {
        return table(new CaseInsensitiveStringMap(properties));
    }

    /** The query is bound once, so that the schema and the cells come from one snapshot. */
    private QueryTable table(CaseInsensitiveStringMap options) {
        if (table == null) {
            String query = required(options, "query", "a select of one array, such as \"select c from cube as c\"");
            Optional<Location> database = Optional.ofNullable(options.get("db"))
                    .filter(db -> !db.isBlank())
                    .map(Location::parse);
            table = new QueryTable(query, DriverDatabases.view(database, query));
        }
        return table;
    }

    private static String required(CaseInsensitiveStringMap options, String name, String meaning) {
        String value = options.get(name);
        if (value == null || value.isBlank()) {
            throw new IllegalArgumentException("tilefuse needs the option " + name + ": " + meaning);
        }
        return value;
    }
}
