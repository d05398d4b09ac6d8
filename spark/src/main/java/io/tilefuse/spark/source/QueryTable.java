package io.tilefuse.spark.source;

import io.tilefuse.engine.view.ArrayView;
import io.tilefuse.formats.contract.DefaultNames;
import io.tilefuse.model.exchange.ArrayOutline;
import java.lang.ref.Cleaner;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** A bound query as a table. It holds its snapshot for as long as any DataFrame or job can reach it. */
final class QueryTable implements SupportsRead {
    private static final Cleaner CLEANER = Cleaner.create();

    private final String query;
    private final ArrayView view;
    private final List<AxisColumn> axes = new ArrayList<>();
    private final List<ChannelColumn> values = new ArrayList<>();

    QueryTable(String query, ArrayView view) {
        this.query = query;
        this.view = view;
        ArrayOutline outline = view.outline();
        DefaultNames names = new DefaultNames();
        for (String name : names.ofAxes(outline.metadata())) {
            int axis = axes.size();
            axes.add(AxisColumn.of(
                    name,
                    axis,
                    outline.domain().interval(axis),
                    outline.metadata().axes().get(axis).withoutMesh().coordinates()));
        }
        for (String name : DefaultNames.ofChannels(outline.cellType(), outline.metadata())) {
            int channel = values.size();
            // To Spark, a dot in a name means a field of a struct.
            values.add(new ChannelColumn(
                    names.claim(name.replace('.', '_')),
                    channel,
                    outline.cellType().channels().get(channel)));
        }
        CLEANER.register(this, view::close);
    }

    ArrayView view() {
        return view;
    }

    List<AxisColumn> axes() {
        return axes;
    }

    List<CellColumn> cellColumns() {
        return Stream.<CellColumn>concat(axes.stream(), values.stream()).toList();
    }

    StructType fields() {
        return CellColumn.schema(cellColumns());
    }

    @Override
    public String name() {
        return query;
    }

    @Override
    public Column[] columns() {
        return cellColumns().stream()
                .map(column -> Column.create(column.name(), column.type(), column.isNullable()))
                .toArray(Column[]::new);
    }

    @Override
    public Set<TableCapability> capabilities() {
        return Set.of(TableCapability.BATCH_READ);
    }

    @Override
    public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
        return new CellScanBuilder(this);
    }
}
