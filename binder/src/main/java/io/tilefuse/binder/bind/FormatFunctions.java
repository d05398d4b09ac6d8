package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.binder.cell.CellFunctions;
import io.tilefuse.binder.cell.Colouring;
import io.tilefuse.binder.cell.MissingCells;
import io.tilefuse.binder.contract.Answer;
import io.tilefuse.binder.contract.Environment;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.Encoding;
import io.tilefuse.binder.value.MetadataFlow;
import io.tilefuse.binder.value.NeedsConstants;
import io.tilefuse.binder.value.Value;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.model.array.TransposedArray;
import io.tilefuse.model.axes.Nodata;
import io.tilefuse.model.exchange.EncoderInput;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.IndexSet;
import io.tilefuse.model.tree.Operands;
import io.tilefuse.model.type.NullSet;
import java.util.List;

/** {@code encode} and {@code decode}. The formats move bytes; colouring, casting and transposing are bound here. */
record FormatFunctions(Binder binder) {
    Value encode(Expression source, String format, String parameters) {
        Value value = binder.bind(source);
        BoundCells cells = Binder.at(
                source.position(),
                () -> value instanceof Value.Tuple || value instanceof Value.Bounds
                        ? BoundCells.of(binder.indexing().table(value))
                        : binder.cells(value));
        requireClosed(cells);
        Encoding encoding = new Encoding(format, parameters, MetadataFlow.outline(cells));
        EncoderInput input = binder.environment().encoderInput(encoding);
        BoundCells prepared = cells.with(prepared(cells.cell().filled().withNulls(NullSet.NONE), input));
        for (int axis : input.flipped()) {
            prepared = Rearrangements.flipped(prepared, axis);
        }
        return new Value.Encoded(encoding, prepared.permuted(input.axisOrder()));
    }

    private static Cell prepared(Cell cell, EncoderInput input) {
        Expr missing = cell.settled().anyMissing();
        Cell coloured = input.colors()
                .map(colors -> new Colouring(colors)
                        .apply(cell)
                        .mapLanes(lane -> lane.missingWhere(missing))
                        .derivedFrom(List.of(cell)))
                .orElseGet(() -> CellFunctions.withComplexBandsOf(input.cellType(), cell));
        if (coloured.mayBeMissing() && !input.marks().isEmpty()) {
            return MissingCells.marked(coloured, new Nodata(input.cellType(), input.marks()));
        }
        return coloured.type().matches(input.cellType()) ? coloured : CellFunctions.cast(coloured, input.cellType());
    }

    BoundCells decode(Expression source, String format, String parameters) {
        Environment environment = binder.environment();
        TransposedArray decoded = source instanceof Expression.Parameter upload
                ? environment.decode(upload, format, parameters)
                : environment.decode(file(source), format, parameters);
        return BoundCells.of(decoded.stored()).permuted(decoded.storedAxes());
    }

    private Answer file(Expression source) {
        Value value = binder.bind(source);
        if (value instanceof Value.Text) {
            throw ErrorCode.STRING_OPERAND
                    .error("decode needs a file's bytes, not a string")
                    .advise("Send the file with the query and write decode($1), or name it in the option filePaths.")
                    .at(source.position());
        }
        if (!(value instanceof Value.Encoded)) {
            requireClosed(binder.cells(value));
        }
        return new AnswerBuilder(binder).of(value);
    }

    /** A file's length depends on its content, so inside a constructor each file is made apart. */
    private static void requireClosed(BoundCells cells) {
        IndexSet outer = Operands.of(cells.cell().filled().values()).free().without(cells.indices());
        if (!outer.isEmpty()) {
            throw new NeedsConstants(outer);
        }
    }
}
