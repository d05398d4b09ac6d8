package io.tilefuse.jdbc;

import java.util.List;

/** Where a result set's rows come from. */
interface RowSource {
    List<Column> columns();

    int size();

    /** A row's values. Each row is asked for once, in order. A value may be {@link RowContent}, which is not yet read. */
    List<?> row(int n);

    void close();
}
