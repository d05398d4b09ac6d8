package io.tilefuse.storage.listing;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Suggestions;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tile.TileRef;
import io.tilefuse.model.tile.Tiling;
import io.tilefuse.model.type.ArrayType;
import io.tilefuse.model.type.SetType;
import io.tilefuse.storage.contract.StoredArray;
import io.tilefuse.storage.contract.StoredCollection;
import io.tilefuse.storage.tiling.Tilings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The text of {@code dbinfo}, laid out as rasdaman lays it out. */
public final class ArrayReport {
    private static final List<String> OPTIONS = List.of("printtiles=embedded", "printtiles=json", "printtiles=svg");

    private ArrayReport() {}

    /** The report that the options ask for. With none, they are the empty string. */
    public static String of(StoredCollection collection, StoredArray array, String options) {
        return switch (options.strip().toLowerCase(Locale.ROOT)) {
            case "", "printtiles=0" -> description(collection.type(), array, false);
            case "printtiles=embedded", "printtiles=1" -> description(collection.type(), array, true);
            case "printtiles=json" -> TypeText.bracketed(boxes(array), box -> quoted(box.toString())) + "\n";
            case "printtiles=svg" -> drawing(array);
            default ->
                throw ErrorCode.BAD_OPERAND
                        .error("dbinfo has no option '%.100s'", options)
                        .advise(Suggestions.forName(options, OPTIONS));
        };
    }

    private static String description(SetType type, StoredArray array, boolean withTiles) {
        ArrayType arrayType = type.arrayType();
        List<String> members = new ArrayList<>();
        members.add(member("oid", array.oid()));
        members.add(member(
                "baseType",
                "marray <" + TypeText.structure(arrayType.cellType()) + "," + TypeText.axes(arrayType) + ">"));
        members.add(member("setTypeName", type.name()));
        if (!type.nulls().isEmpty()) {
            members.add(member("nullValues", TypeText.nulls(type.nulls())));
        }
        members.add(member("mddTypeName", arrayType.name()));
        members.add(member("tileNo", array.tileCount()));
        members.add(member("totalSize", array.cellBytes()));
        members.add(object("tiling", tiling(array, withTiles)));
        members.add(object(
                "index",
                List.of(member("type", array.layout().index()), member("PCTmax", 4096), member("PCTmin", 2048))));
        return "{\n " + String.join(",\n ", members) + "\n}";
    }

    private static List<String> tiling(StoredArray array, boolean withTiles) {
        Tiling tiling = array.layout().tiling();
        String scheme = "aligned";
        String configuration = Domain.ofExtents(array.grid().unit().extents()).toString();
        if (tiling instanceof Tiling.Aligned aligned) {
            configuration = TypeText.bracketed(aligned.proportions(), Interval::toString);
        } else if (tiling instanceof Tiling.Regular regular) {
            scheme = "regular";
            configuration = regular.tile().toString();
        } else if (tiling instanceof Tiling.Directional) {
            scheme = "directional";
        } else if (tiling instanceof Tiling.Interest) {
            scheme = "interest";
        } else if (tiling instanceof Tiling.Statistic) {
            scheme = "statistic";
        }
        List<String> members = new ArrayList<>();
        members.add(member("tilingScheme", scheme));
        members.add(member("tileSize", Tilings.tileSize(tiling)));
        members.add(member("tileConfiguration", configuration));
        if (withTiles) {
            members.add(boxes(array).stream()
                    .map(box -> "\n\t\t" + quoted(box.toString()))
                    .collect(Collectors.joining(",", "\"tileDomains\": [", "\n\t]")));
        }
        return members;
    }

    private static String drawing(StoredArray array) {
        Domain domain = array.domain();
        if (domain.dimension() != 2) {
            throw ErrorCode.WRONG_DIMENSION
                    .error("printtiles=svg draws 2-D arrays, but %s is %d-D", domain, domain.dimension())
                    .advise("Use printtiles=json.");
        }
        StringBuilder svg = new StringBuilder(String.format(
                Locale.ROOT,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"%d %d %d %d\" fill=\"none\" stroke=\"black\">\n",
                domain.lo(0),
                domain.lo(1),
                domain.extent(0),
                domain.extent(1)));
        for (Domain box : boxes(array)) {
            svg.append(String.format(
                    Locale.ROOT,
                    "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" vector-effect=\"non-scaling-stroke\"/>\n",
                    box.lo(0),
                    box.lo(1),
                    box.extent(0),
                    box.extent(1)));
        }
        return svg.append("</svg>\n").toString();
    }

    private static List<Domain> boxes(StoredArray array) {
        if (array.linkedFiles().isPresent()) {
            return List.of();
        }
        return array.tiles(array.domain()).stream()
                .map(TileRef::box)
                .sorted(Comparator.comparing(Domain::origin, Arrays::compare))
                .toList();
    }

    private static String object(String key, List<String> members) {
        return quoted(key) + ": {\n\t" + String.join(",\n\t", members) + "\n }";
    }

    private static String member(String key, Object value) {
        return quoted(key) + ": " + quoted(value.toString());
    }

    /** A JSON string. Quoted names of fields and axes may hold any character. */
    private static String quoted(String text) {
        StringBuilder json = new StringBuilder("\"");
        text.chars().forEach(c -> json.append(c < ' ' || c == '"' || c == '\\' ? "\\u%04x".formatted(c) : (char) c));
        return json.append('"').toString();
    }
}
