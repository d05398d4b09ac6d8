package io.tilefuse.spark.source;

import io.tilefuse.model.space.Domain;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.SupportsPushDownFilters;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructType;

/** Takes the filters and the columns that Spark pushes down. */
final class CellScanBuilder implements SupportsPushDownFilters, SupportsPushDownRequiredColumns {
    private final QueryTable table;
    private final FilterBounds narrowing;
    private final List<Filter> pushed = new ArrayList<>();
    private Optional<Domain> box;
    private List<CellColumn> columns;

    CellScanBuilder(QueryTable table) {
        this.table = table;
        this.narrowing = new FilterBounds(table.axes());
        this.box = Optional.of(narrowing.all());
        this.columns = table.cellColumns();
    }

    /** A box can hold rows that a filter refuses, so all are handed back for Spark to test. */
    @Override
    public Filter[] pushFilters(Filter[] filters) {
        for (Filter filter : filters) {
            Optional<Domain> allowed = narrowing.box(filter);
            if (!allowed.equals(Optional.of(narrowing.all()))) {
                pushed.add(filter);
                box = box.flatMap(sofar -> allowed.flatMap(sofar::intersection));
            }
        }
        return filters;
    }

    @Override
    public Filter[] pushedFilters() {
        return pushed.toArray(Filter[]::new);
    }

    @Override
    public void pruneColumns(StructType required) {
        List<String> names = List.of(required.fieldNames());
        columns =
                columns.stream().filter(column -> names.contains(column.name())).toList();
    }

    @Override
    public Scan build() {
        return new CellScan(table, box, columns, List.copyOf(pushed));
    }
}
