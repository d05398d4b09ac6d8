package io.tilefuse.formats.cf;

import io.tilefuse.api.type.CellType;
import io.tilefuse.formats.request.EncodeRequest;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.exchange.EncoderInput;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import java.text.Normalizer;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The variables of a CF file that holds one array, in whatever container.
 *
 * @param input what the cells must be when they are written
 * @param dimensions a name for each axis
 * @param attributes of the file as a whole
 * @param system that of the coordinates as they are written. Unlike the grid mapping, it is in the unit of scan angles
 */
public record CfLayout(
        EncoderInput input,
        List<String> dimensions,
        Map<String, Attribute> attributes,
        Optional<Crs> system,
        List<Fixed> fixed,
        List<Data> data) {
    private static final int MOST_NAME_LENGTH = 63;

    /**
     * A variable whose items are known beforehand: the coordinates of one axis, their bounds, or the scalar that holds the CRS.
     *
     * @param dimensions those of the array, but for the second one of bounds, or that along the characters of texts
     * @param numbers absent if it holds texts
     */
    public record Fixed(
            String name,
            List<String> dimensions,
            Domain shape,
            Map<String, Attribute> attributes,
            Optional<Channel> numbers,
            List<String> texts) {}

    /** One band, whose cells are those of the input's channels from {@code firstChannel} on. */
    public record Data(
            String name, CellType type, List<String> dimensions, Map<String, Attribute> attributes, int firstChannel) {}

    /** For Zarr, whose readers follow xarray: labels are texts, and an axis such as {@code month} stays as it is. */
    public static CfLayout of(EncodeRequest request) {
        return new CfPlanner(request, false).plan();
    }

    /** For netCDF, whose readers include CDO: labels are rows of characters, and a climatology has an axis of time. */
    public static CfLayout classic(EncodeRequest request) {
        return new CfPlanner(request, true).plan();
    }

    /** A name that netCDF allows, and that is safe as the name of a Zarr array's folder. */
    public static String legal(String wish) {
        String name = Normalizer.normalize(wish.strip(), Normalizer.Form.NFC)
                .replaceAll("[/\\\\\\p{Cntrl}]|^[\\p{Punct}]", "_")
                .replaceFirst("(?s)(.{" + MOST_NAME_LENGTH + "}).*", "$1")
                .strip();
        return name.isEmpty() ? "_" : name;
    }
}
