package io.tilefuse.engine.statement;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.Request;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.StructType;
import io.tilefuse.binder.Planner;
import io.tilefuse.binder.contract.Answer;
import io.tilefuse.binder.contract.Environment;
import io.tilefuse.binder.contract.FromArray;
import io.tilefuse.binder.value.Encoding;
import io.tilefuse.engine.run.ResultStream;
import io.tilefuse.engine.run.Run;
import io.tilefuse.engine.sort.SortOrder;
import io.tilefuse.engine.task.Resources;
import io.tilefuse.formats.Formats;
import io.tilefuse.formats.contract.CellSource;
import io.tilefuse.formats.contract.Dataset;
import io.tilefuse.formats.contract.Encoder;
import io.tilefuse.formats.geo.ShapeFiles;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.io.Spool;
import io.tilefuse.formats.raw.RawCells;
import io.tilefuse.formats.text.ScalarText;
import io.tilefuse.geometry.feature.Features;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.Let;
import io.tilefuse.jit.ScalarFolding;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.array.TransposedArray;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.exchange.ArrayOutline;
import io.tilefuse.model.exchange.EncoderInput;
import io.tilefuse.model.plan.Plan;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tree.Primitive;
import io.tilefuse.storage.contract.Snapshot;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** Plans and computes a statement's expressions against one snapshot, and answers the binder's questions. */
final class Evaluator implements Environment {
    private final Request request;
    private final Snapshot snapshot;
    private final Scratch scratch;
    private final FileSources files;
    private final Resources resources;
    private final Inputs inputs;
    private final AtomicInteger runs = new AtomicInteger();
    private long mostPoints = Long.MAX_VALUE;

    Evaluator(Request request, Snapshot snapshot, Scratch scratch, FileSources files, Resources resources) {
        this.files = files;
        this.request = request;
        this.snapshot = snapshot;
        this.scratch = scratch;
        this.resources = resources;
        this.inputs = new Inputs(request.arguments(), snapshot, scratch);
    }

    Snapshot snapshot() {
        return snapshot;
    }

    boolean isStructType(String name) {
        return snapshot.structType(name).isPresent();
    }

    FileSources files() {
        return files;
    }

    /** The versions of the files that {@code decode} has opened by name. */
    List<String> decodedFiles() {
        return scratch.namedFiles();
    }

    Resources resources() {
        return resources;
    }

    /** How many scalars and orders it has computed from the cells of arrays. */
    int runs() {
        return runs.get();
    }

    /** From now on it refuses a plan of which one stage would visit more points. */
    void limitTo(long points) {
        mostPoints = points;
    }

    private void requireWithinLimit(Plan plan) {
        if (mostPoints < Long.MAX_VALUE
                && plan.stages().stream().anyMatch(stage -> stage.points(stage.space()) > mostPoints)) {
            throw ErrorCode.LIMIT_EXCEEDED.error("at most %,d cells may be computed here", mostPoints);
        }
    }

    private void admit(Plan plan) {
        requireWithinLimit(plan);
        if (plan.stages().stream()
                .flatMap(stage -> stage.supplies().stream())
                .anyMatch(supply -> supply.array().isPresent())) {
            runs.incrementAndGet();
        }
    }

    Planner planner(Map<String, FromArray> variables, List<Let> lets) {
        return new Planner(this, variables, lets, request.optimized());
    }

    ArrayOutline pictureOutline(int upload) {
        return Formats.pictureOutline(inputs.file(upload), scratch);
    }

    Encoder encoder(Encoding encoding) {
        return Formats.encoder(encoding.format(), encoding.parameters(), encoding.array(), request.text());
    }

    /** Computes an answer and writes it as a client gets it. */
    void write(Answer answer, OutputStream out) throws IOException {
        if (answer instanceof Answer.Encoded encoded) {
            Encoder encoder = encoder(encoded.encoding());
            Plan plan = encoded.plan();
            requireWithinLimit(plan);
            ResultStream.send(plan, resources, (cells, bytes) -> encoder.write(plan.domain(), cells, bytes), out);
        } else if (answer instanceof Answer.Raw raw && raw.plan().domain().dimension() > 0) {
            ResultStream.send(raw.plan(), resources, Evaluator::writeRaw, out);
        } else {
            String text = answer instanceof Answer.Raw scalar ? spell(scalar.plan()) : ((Answer.Text) answer).text();
            resources.ticket().release();
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }
    }

    private static void writeRaw(CellSource cells, OutputStream out) throws IOException {
        for (Tile run = cells.next(); run != null; run = cells.next()) {
            RawCells.write(run, out);
        }
    }

    String spell(Plan scalar) {
        return ScalarText.of(scalar.cellType(), evaluate(scalar));
    }

    boolean holds(Plan condition) {
        return evaluate(condition).channel(0).get(0) != 0;
    }

    @Override
    public long fold(Primitive primitive, Atom resultType, Atom operandType, long... bits) {
        return ScalarFolding.apply(primitive, resultType, operandType, bits);
    }

    @Override
    public Tile evaluate(Plan scalar) {
        admit(scalar);
        try (Run run = new Run(scalar, resources)) {
            return run.compute(Domain.POINT);
        }
    }

    @Override
    public TiledArray sortOrder(Plan keys, boolean descending) {
        admit(keys);
        long sortBytes = SortOrder.bytes(keys.domain().cells(), resources.memory());
        try (Run run = new Run(keys, keys.domain(), resources, (double) sortBytes)) {
            return SortOrder.of(
                    (Atom) keys.cellType(),
                    keys.domain().cells(),
                    run.stream(),
                    descending,
                    scratch::spool,
                    resources.memory());
        }
    }

    @Override
    public Optional<Expression> value(Expression.Parameter parameter) {
        return inputs.value(parameter);
    }

    @Override
    public TiledArray parameter(int number) {
        return inputs.array(number);
    }

    @Override
    public Optional<Metadata> parameterMetadata(int number) {
        return inputs.labelled(number).map(Dataset::metadata);
    }

    @Override
    public Map<String, StructType> structTypes() {
        return snapshot.structTypes();
    }

    @Override
    public EncoderInput encoderInput(Encoding encoding) {
        return encoder(encoding).input();
    }

    @Override
    public TiledArray bytesOf(Answer answer) {
        return Inputs.characters(spooled(answer));
    }

    private Spool spooled(Answer answer) {
        Spool spool = scratch.spool();
        try {
            write(answer, spool);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return spool;
    }

    @Override
    public TransposedArray decode(Expression.Parameter upload, String format, String options) {
        Bytes file;
        try {
            file = inputs.file(upload.number());
        } catch (RasqlException missing) {
            throw missing.at(upload.position());
        }
        return inputs.decode(file, format, options);
    }

    @Override
    public TransposedArray decode(Answer file, String format, String options) {
        return inputs.decode(Inputs.nonEmpty(spooled(file)), format, options);
    }

    @Override
    public Features shapes(int number, Optional<String> layer) {
        return ShapeFiles.read(inputs.file(number), layer);
    }

    /** In a query's string, each of JSON's quotes has a backslash. */
    @Override
    public Features shapes(String text) {
        return ShapeFiles.read(text.matches("(?s)\\s*\\{\\s*\\\\.*") ? text.replace("\\\"", "\"") : text);
    }

    /** Scripts written for rasdaman look for its name and the release whose language this is. */
    @Override
    public String version() {
        return "rasdaman " + ProductVersion.RASDAMAN + " on Tilefuse " + ProductVersion.TILEFUSE;
    }
}
