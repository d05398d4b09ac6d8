package io.tilefuse.formats.picture;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.formats.request.EncodeRequest;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Orientation;
import io.tilefuse.model.exchange.EncoderInput;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The picture that a request for a 2-D array makes. */
public record PictureLayout(EncodeRequest request, Orientation orientation) {
    /** Refuses an array that does not have two axes. */
    public static PictureLayout of(EncodeRequest request, String format) {
        if (request.domain().dimension() != 2) {
            throw ErrorCode.CONVERSION_FAILED
                    .error(
                            "a %s has 2 axes, but this value has %d",
                            format, request.domain().dimension())
                    .advise(axesOf(request)
                            + "Slice the other axes, as in a[0,*:*,*:*], or encode as netcdf, csv or json.");
        }
        return new PictureLayout(request, Orientation.of(request.meaning()));
    }

    public long width() {
        return request.domain().extent(orientation.x());
    }

    public long height() {
        return request.domain().extent(orientation.y());
    }

    /** The axis of the columns, from left to right. */
    public Axis x() {
        return asDrawn(orientation.x());
    }

    /** The axis of the rows, from top to bottom. */
    public Axis y() {
        return asDrawn(orientation.y());
    }

    /** Asks for the rows from top to bottom, with every band cast to this type. */
    public EncoderInput input(CellType sample) {
        List<Integer> axes = request.axes();
        CellType type = request.cellType() instanceof StructType struct
                ? struct.withBands(Collections.nCopies(struct.bands().size(), sample))
                : sample;
        return new EncoderInput(request.colors(), type, List.of(axes.get(orientation.y()), axes.get(orientation.x())))
                .flipping(Stream.of(0, 1)
                        .filter(orientation::flips)
                        .map(axes::get)
                        .collect(Collectors.toSet()));
    }

    private Axis asDrawn(int n) {
        Axis axis = request.meaning().axes().get(n);
        return orientation.flips(n) ? axis.map(Coordinates::reversed) : axis;
    }

    /** An imported file often has a depth or a time of one step, of which its user knows nothing. */
    private static String axesOf(EncodeRequest request) {
        List<Axis> axes = request.meaning().axes();
        return axes.stream().allMatch(axis -> axis.name().isEmpty())
                ? ""
                : IntStream.range(0, axes.size())
                        .mapToObj(n ->
                                (axes.get(n).name() + " " + request.domain().extent(n)).strip())
                        .collect(Collectors.joining(", ", "It has ", ". "));
    }
}
