package io.tilefuse.engine.statement;

import io.tilefuse.api.Element;
import io.tilefuse.api.Pipe;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.ComplexType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.binder.contract.Answer;
import io.tilefuse.engine.run.ResultStream;
import io.tilefuse.formats.cf.OutlineJson;
import io.tilefuse.formats.contract.Encoder;
import io.tilefuse.formats.raw.RawCells;
import io.tilefuse.formats.text.FormattedCells;
import io.tilefuse.formats.text.ScalarText;
import io.tilefuse.model.plan.Plan;
import io.tilefuse.model.tile.Tile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** An answer as a client sees it. A scalar is computed at once, and an array each time that it is written. */
final class AnswerElement implements Element {
    private final Execution execution;
    private final Evaluator evaluator;
    private final Answer answer;
    private final Kind kind;
    private final Optional<Plan> cells;
    private final Optional<Encoder> encoder;
    private final Optional<Tile> scalar;

    AnswerElement(Execution execution, Evaluator evaluator, Answer planned) {
        this.execution = execution;
        this.evaluator = evaluator;
        this.cells = planned instanceof Answer.Raw raw ? Optional.of(raw.plan()) : Optional.empty();
        cells.ifPresent(plan -> evaluator.resources().requireDeliverable(plan.domain()));
        if (planned instanceof Answer.Encoded encoded) {
            evaluator.resources().requireDeliverable(encoded.plan().domain());
        }
        this.encoder = planned instanceof Answer.Encoded encoded
                ? Optional.of(evaluator.encoder(encoded.encoding()))
                : Optional.empty();
        this.kind = planned instanceof Answer.Text text
                ? kindOf(text)
                : cells.map(plan -> plan.domain().dimension() == 0 ? Kind.SCALAR : Kind.ARRAY)
                        .orElse(Kind.ENCODED);
        this.scalar = cells.filter(plan -> kind == Kind.SCALAR).map(evaluator::evaluate);
        this.answer = kind == Kind.SCALAR
                ? new Answer.Text(
                        Answer.Kind.STRING, ScalarText.of(cells.orElseThrow().cellType(), scalar.orElseThrow()))
                : planned;
    }

    private static Kind kindOf(Answer.Text text) {
        return text.kind() == Answer.Kind.OUTLINE
                ? Kind.ENCODED
                : Kind.valueOf(text.kind().name());
    }

    private boolean isOutline() {
        return answer instanceof Answer.Text text && text.kind() == Answer.Kind.OUTLINE;
    }

    @Override
    public Kind kind() {
        return kind;
    }

    @Override
    public Optional<String> cellType() {
        return cells.map(plan -> plan.cellType().toString());
    }

    @Override
    public Optional<String> domain() {
        return cells.filter(plan -> kind == Kind.ARRAY)
                .map(plan -> plan.domain().toString());
    }

    @Override
    public Optional<String> nodata() {
        if (!(answer instanceof Answer.Raw raw)) {
            return Optional.empty();
        }
        return raw.nodata().map(nodata -> ScalarText.of(nodata.type(), nodata.cell()));
    }

    @Override
    public Optional<byte[]> cell() {
        return scalar.map(RawCells::bytes);
    }

    @Override
    public String schema() {
        String cell = schema(cells.map(Plan::cellType).orElse(Atom.CHAR));
        return switch (kind) {
            case SCALAR -> cell;
            case ARRAY, ENCODED -> "marray< " + cell + " >";
            case DOMAIN -> "minterval";
            case POINT, INTERVAL, STRING -> kind.name().toLowerCase(Locale.ROOT);
        };
    }

    private static String schema(CellType type) {
        if (type instanceof StructType struct) {
            return struct.fields().stream()
                    .map(field -> schema(field.type()) + " " + field.name())
                    .collect(Collectors.joining(", ", "struct{ ", " }"));
        }
        return type instanceof ComplexType complex
                ? "complex(" + complex.part() + ", " + complex.part() + ")"
                : type.toString();
    }

    @Override
    public String mediaType() {
        if (isOutline()) {
            return OutlineJson.MEDIA_TYPE;
        }
        return encoder.map(Encoder::mediaType).orElse(kind == Kind.ARRAY ? "application/octet-stream" : "text/plain");
    }

    @Override
    public String extension() {
        return encoder.map(Encoder::extension).orElse(kind == Kind.ARRAY ? "unknown" : "txt");
    }

    @Override
    public void writeTo(OutputStream out) throws IOException {
        execution.send(() -> evaluator.write(answer, out));
    }

    @Override
    public String toString() {
        return answer instanceof Answer.Text text
                ? text.text()
                : cells.map(plan -> plan.cellType() + " " + plan.domain()).orElseGet(this::mediaType);
    }

    @Override
    public InputStream open() {
        return execution.closeAtEnd(Pipe.from(this::writeTo));
    }

    @Override
    public void writeFormatted(OutputStream out) throws IOException {
        if (kind != Kind.ARRAY) {
            writeTo(out);
            return;
        }
        Plan plan = cells.orElseThrow();
        execution.send(() -> ResultStream.send(
                plan,
                evaluator.resources(),
                (source, text) -> FormattedCells.write(plan.cellType(), plan.domain(), source, text),
                out));
    }
}
