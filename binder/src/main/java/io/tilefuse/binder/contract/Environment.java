package io.tilefuse.binder.contract;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.StructType;
import io.tilefuse.binder.value.Encoding;
import io.tilefuse.geometry.feature.Features;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.array.TransposedArray;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.exchange.EncoderInput;
import io.tilefuse.model.plan.Plan;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tree.Primitive;
import java.util.Map;
import java.util.Optional;

/** What the binder asks of the engine: the catalog, uploads, file formats, and the values that shape a plan. */
public interface Environment {
    /** Applies a primitive to {@linkplain Atom bits}. */
    long fold(Primitive primitive, Atom resultType, Atom operandType, long... bits);

    /** Computes a scalar. */
    Tile evaluate(Plan scalar);

    /** The offsets of a one-axis array of real numbers, as {@code int64}, in stable order of its values. */
    TiledArray sortOrder(Plan keys, boolean descending);

    /** The literal that a parameter stands for, unless it is an array. */
    Optional<Expression> value(Expression.Parameter parameter);

    /** The array sent as {@code $number}. */
    TiledArray parameter(int number);

    /** What that array means, if it came with coordinates. */
    Optional<Metadata> parameterMetadata(int number);

    Map<String, StructType> structTypes();

    EncoderInput encoderInput(Encoding encoding);

    /** The bytes that an answer would be sent as, as a char array. */
    TiledArray bytesOf(Answer answer);

    /** Reads a file that was sent with the query. */
    TransposedArray decode(Expression.Parameter upload, String format, String parameters);

    /** Reads the bytes that an answer would be sent as. */
    TransposedArray decode(Answer file, String format, String parameters);

    /** Reads the file of shapes that was sent as {@code $number}, or one of its layers. */
    Features shapes(int number, Optional<String> layer);

    Features shapes(String text);

    String version();
}
