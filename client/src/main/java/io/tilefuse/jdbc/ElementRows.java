package io.tilefuse.jdbc;

import io.tilefuse.api.Element;
import io.tilefuse.api.Result;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** A statement's result as rows of one column. The first element tells that column's type. */
final class ElementRows implements RowSource {
    private final Result result;
    private final int size;
    private final Optional<Element> first;
    private Optional<RowContent> content = Optional.empty();
    private boolean closed;

    private ElementRows(Result result, int size) {
        this.result = result;
        this.size = size;
        this.first = size == 0 ? Optional.empty() : Optional.of(result.get(0));
    }

    /** Takes the result over, even if this fails. */
    static RowSource of(Result result, long mostRows) {
        try {
            return new ElementRows(result, mostRows == 0 ? result.size() : (int) Math.min(mostRows, result.size()));
        } catch (RuntimeException e) {
            result.close();
            throw e;
        }
    }

    @Override
    public List<Column> columns() {
        return List.of(new Column("value", first.map(SqlType::of).orElse(SqlType.UNKNOWN)));
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public List<?> row(int n) {
        content.ifPresent(RowContent::leave);
        Element element = n == 0 ? first.orElseThrow() : result.get(n);
        if (element.kind() == Element.Kind.ARRAY || element.kind() == Element.Kind.ENCODED) {
            content = Optional.of(new RowContent(element));
            return List.of(content.get());
        }
        return Collections.singletonList(
                element.kind() == Element.Kind.SCALAR ? JdbcValues.scalar(element) : element.text());
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        try (result) {
            content.ifPresent(RowContent::leave);
        }
    }
}
