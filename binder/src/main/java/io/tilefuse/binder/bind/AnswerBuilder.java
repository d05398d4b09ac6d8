package io.tilefuse.binder.bind;

import io.tilefuse.binder.cell.MissingCells;
import io.tilefuse.binder.contract.Answer;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.MetadataFlow;
import io.tilefuse.binder.value.Offsets;
import io.tilefuse.binder.value.Value;
import io.tilefuse.model.axes.Nodata;
import java.util.Optional;
import java.util.stream.Collectors;

/** Turns the value of a whole {@code select} into what the engine sends. */
record AnswerBuilder(Binder binder) {
    Answer of(Value value) {
        if (value instanceof Value.Encoded encoded) {
            return new Answer.Encoded(encoded.encoding(), binder.planning().shown(encoded.cells()));
        }
        if (value instanceof Value.Text text) {
            return new Answer.Text(Answer.Kind.STRING, text.text());
        }
        if (value instanceof Value.Bounds) {
            return new Answer.Text(Answer.Kind.INTERVAL, spelled(value));
        }
        if (value instanceof Value.Tuple tuple) {
            String text = tuple.items().stream().map(this::spelled).collect(Collectors.joining(",", "[", "]"));
            return new Answer.Text(tuple.isPoint() ? Answer.Kind.POINT : Answer.Kind.DOMAIN, text);
        }
        BoundCells cells = binder.cells(value);
        if (cells.isScalar() || !cells.cell().mayBeMissing()) {
            return new Answer.Raw(binder.planning().shown(cells), Optional.empty());
        }
        Nodata nodata = Nodata.of(cells.type(), MetadataFlow.of(cells).bands());
        return new Answer.Raw(
                binder.planning().shown(cells.with(MissingCells.marked(cells.cell(), nodata))), Optional.of(nodata));
    }

    private String spelled(Value item) {
        Indexing indexing = binder.indexing();
        return item instanceof Value.Bounds bounds
                ? indexing.interval(bounds).toString()
                : Long.toString(Offsets.known(indexing.of(item)));
    }
}
