package io.tilefuse.formats.picture;

import io.tilefuse.formats.request.EncodeRequest;
import io.tilefuse.model.CellType;
import io.tilefuse.model.EncoderInput;
import io.tilefuse.model.ErrorCode;
import io.tilefuse.model.StructType;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Metadata;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How a 2-D array lies in a picture. Axes that are known to be x and y are followed, with north up and east to the
 * right. Otherwise axis 0 is x.
 *
 * @param across the axis of the request that runs from left to right
 */
public record Canvas(EncodeRequest request, int across) {
    /** Refuses an array that does not have two axes. */
    public static Canvas of(EncodeRequest request, String format) {
        if (request.domain().dimension() != 2) {
            throw ErrorCode.CONVERSION_FAILED
                    .error(
                            "a %s has 2 axes, but this value has %d",
                            format, request.domain().dimension())
                    .advise("Slice the other axes, as in a[0,*:*,*:*], or encode as netcdf, csv or json.");
        }
        Metadata meaning = request.meaning();
        return new Canvas(
                request,
                meaning.axisWith(Axis.Role.X)
                        .orElse(1 - meaning.axisWith(Axis.Role.Y).orElse(1)));
    }

    public long width() {
        return request.domain().extent(across);
    }

    public long height() {
        return request.domain().extent(1 - across);
    }

    /** The axis of the columns, from left to right. */
    public Axis x() {
        return asDrawn(across);
    }

    /** The axis of the rows, from top to bottom. */
    public Axis y() {
        return asDrawn(1 - across);
    }

    /** Asks for the rows from top to bottom, with every band cast to this type. */
    public EncoderInput input(CellType sample) {
        List<Integer> axes = request.axes();
        CellType type = request.cellType() instanceof StructType struct
                ? struct.withBands(Collections.nCopies(struct.bands().size(), sample))
                : sample;
        return new EncoderInput(request.colors(), type, List.of(axes.get(1 - across), axes.get(across)))
                .flipping(Stream.of(0, 1).filter(this::isFlipped).map(axes::get).collect(Collectors.toSet()));
    }

    private Axis asDrawn(int n) {
        Axis axis = request.meaning().axes().get(n);
        return isFlipped(n) ? axis.map(Coordinates::reversed) : axis;
    }

    /** A rotated grid's coordinates are its file's columns and rows, which both rise. */
    private boolean isFlipped(int n) {
        Axis axis = request.meaning().axes().get(n);
        boolean falls =
                axis.role() == Axis.Role.Y && request.meaning().rotation().isEmpty();
        return axis.role() != Axis.Role.OTHER
                && axis.numbers()
                        .map(numbers -> numbers.get(numbers.size() - 1) - numbers.get(0))
                        .filter(rise -> falls ? rise > 0 : rise < 0)
                        .isPresent();
    }
}
