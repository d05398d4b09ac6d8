package io.tilefuse.engine.statement;

import io.tilefuse.api.Argument;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.Scalar;
import io.tilefuse.api.Upload;
import io.tilefuse.api.support.Suggestions;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.formats.Formats;
import io.tilefuse.formats.LabelledUpload;
import io.tilefuse.formats.contract.Dataset;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.raw.RawCells;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.array.TransposedArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.type.ArrayType;
import io.tilefuse.storage.contract.Snapshot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a statement was sent as {@code $1}, {@code $2} and so on. */
final class Inputs {
    private final List<Argument> arguments;
    private final Snapshot snapshot;
    private final Scratch scratch;
    private final Map<Integer, TiledArray> opened = new HashMap<>();
    private final Map<Integer, Dataset> labelled = new HashMap<>();
    private final Map<Integer, Bytes> files = new HashMap<>();
    private final Map<List<Object>, TransposedArray> decoded = new HashMap<>();

    Inputs(List<Argument> arguments, Snapshot snapshot, Scratch scratch) {
        this.arguments = arguments;
        this.snapshot = snapshot;
        this.scratch = scratch;
    }

    /** The literal that a parameter stands for, unless it is a file. */
    Optional<Expression> value(Expression.Parameter parameter) {
        if (!(argument(arguments, parameter.number()) instanceof Scalar scalar)) {
            return Optional.empty();
        }
        return Optional.of(scalar.atom()
                .<Expression>map(type -> new Expression.Literal(parameter.position(), type, List.of(scalar.bits())))
                .orElseGet(() -> new Expression.Text(parameter.position(), scalar.text())));
    }

    /** A parameter that came as an array with coordinates. */
    Optional<Dataset> labelled(int number) {
        return upload(number)
                .variables()
                .map(names -> labelled.computeIfAbsent(number, n -> LabelledUpload.read(file(n), names, scratch)));
    }

    /** A parameter's cells, if it came as an array or with a domain and a type, or else its bytes. */
    TiledArray array(int number) {
        return labelled(number).map(Dataset::cells).orElseGet(() -> unlabelled(number));
    }

    private TiledArray unlabelled(int number) {
        return opened.computeIfAbsent(
                number,
                n -> upload(n).shape().map(shape -> rawCells(bytes(n), shape)).orElseGet(() -> characters(bytes(n))));
    }

    /** The bytes of a parameter that is a file of some format. */
    Bytes file(int number) {
        return nonEmpty(bytes(number));
    }

    private Bytes bytes(int number) {
        return files.computeIfAbsent(number, n -> scratch.open(upload(n).content()));
    }

    private Upload upload(int number) {
        if (!(argument(arguments, number) instanceof Upload upload)) {
            throw ErrorCode.BAD_UPLOAD.error("$%d is a single value, but a file's bytes are needed here", number);
        }
        return upload;
    }

    /** A file is opened once, however often the statement names it. */
    TransposedArray decode(Bytes bytes, String format, String options) {
        return decoded.computeIfAbsent(
                List.of(bytes, format, options), key -> Formats.decode(bytes, format, options, scratch));
    }

    /** The string that a parameter stands for. */
    static String string(List<Argument> arguments, Expression.Parameter parameter) {
        if (Statements.at(parameter.position(), () -> argument(arguments, parameter.number())) instanceof Scalar scalar
                && scalar.atom().isEmpty()) {
            return scalar.text();
        }
        throw ErrorCode.BAD_UPLOAD
                .error("$%d must be a string here", parameter.number())
                .advise("Bind a path as a string. A file that is sent with the query is read by decode($"
                        + parameter.number() + ").")
                .at(parameter.position());
    }

    private static Argument argument(List<Argument> arguments, int number) {
        int given = arguments.size();
        if (number < 1 || number > given) {
            throw ErrorCode.UNEXPECTED_TOKEN
                    .error(
                            "there is no $%d: the query came with %d file%s",
                            number, given, given == 1 ? " or value" : "s or values")
                    .advise(
                            "Send one for each of $1, $2 and so on: with -f, as the parameter file, or as an argument in Java.");
        }
        return arguments.get(number - 1);
    }

    private TiledArray rawCells(Bytes bytes, Upload.Shape shape) {
        Optional<CellType> cellType = CellType.parse(shape.arrayType());
        if (cellType.isPresent() && cellType.get().bands().stream().noneMatch(StructType.class::isInstance)) {
            return RawCells.over(bytes, cellType.get(), Domain.parse(shape.domain()));
        }
        ArrayType type = snapshot.arrayType(shape.arrayType())
                .orElseThrow(() -> ErrorCode.UNKNOWN_TYPE
                        .error("mddtype names no array type: %s", shape.arrayType())
                        .advise(Suggestions.forName(
                                shape.arrayType(),
                                snapshot.arrayTypes().stream()
                                        .map(ArrayType::name)
                                        .toList())));
        Domain domain = Domain.parse(shape.domain());
        if (!type.admits(domain)) {
            throw ErrorCode.BAD_UPLOAD
                    .error("mdddomain %s does not fit %s", domain, type.name())
                    .advise("Its axes are "
                            + type.axes().stream().map(ArrayType.Axis::bounds).toList()
                            + ". Name the array type with mddtype, such as GreyImage for 2-D char.");
        }
        return RawCells.over(bytes, type.cellType(), domain);
    }

    static TiledArray characters(Bytes bytes) {
        return RawCells.over(nonEmpty(bytes), Atom.CHAR, Domain.ofExtents(bytes.size()));
    }

    static Bytes nonEmpty(Bytes bytes) {
        if (bytes.size() == 0) {
            throw ErrorCode.BAD_UPLOAD.error("the file is empty");
        }
        return bytes;
    }
}
