package io.tilefuse.formats.geo;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.files.KeyStore;
import io.tilefuse.formats.files.ZipStore;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.geometry.feature.Feature;
import io.tilefuse.geometry.feature.Features;
import io.tilefuse.geometry.feature.Figure;
import io.tilefuse.model.axes.Attribute;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A zip file of Shapefiles, each a few files that share a name, or of one GeoPackage. */
final class ZippedShapes {
    private static final String SHAPES = ".shp";

    private final ZipStore zip;
    private final Map<String, Long> sizes;

    ZippedShapes(Bytes file) {
        zip = new ZipStore(file);
        sizes = zip.visibleFiles();
    }

    Features read(LayerChoice choice) {
        List<String> layers = ending(SHAPES).stream()
                .map(name -> name.substring(0, name.length() - SHAPES.length()))
                .toList();
        if (!layers.isEmpty()) {
            return shapefile(choice.among(layers));
        }
        List<String> packages = ending(".gpkg");
        if (packages.size() != 1) {
            throw ErrorCode.BAD_GEOMETRY
                    .error("the zip file has no .shp file, and %d GeoPackages", packages.size())
                    .advise("Unpack it, and send the one file that has the shapes.");
        }
        return zip.read(packages.get(0), KeyStore.WHOLE, bytes -> GeoPackage.read(bytes, choice))
                .orElseThrow();
    }

    private Features shapefile(String layer) {
        Optional<ByteBuffer> index = part(layer + ".shx", Function.identity());
        List<List<Figure>> shapes =
                part(layer + SHAPES, bytes -> ShapeRecords.read(bytes, index)).orElseThrow();
        Optional<String> codePage = part(layer + ".cpg", ZippedShapes::text);
        Optional<List<Optional<Map<String, Attribute>>>> rows =
                part(layer + ".dbf", bytes -> new DbaseTable(bytes, codePage).rows());
        if (rows.isPresent() && rows.get().size() != shapes.size()) {
            throw ErrorCode.BAD_GEOMETRY
                    .error(
                            "%s has %d shapes, but its .dbf has %d rows",
                            layer, shapes.size(), rows.get().size())
                    .advise("They are of different versions of the layer. Save it again.");
        }
        List<Feature> features = new ArrayList<>();
        for (int n = 0; n < shapes.size(); n++) {
            List<Figure> figures = shapes.get(n);
            Optional<Map<String, Attribute>> row = rows.isPresent() ? rows.get().get(n) : Optional.of(Map.of());
            row.ifPresent(properties -> features.add(new Feature(figures, properties)));
        }
        return new Features(features, part(layer + ".prj", ZippedShapes::text).filter(wkt -> !wkt.isEmpty()));
    }

    private <T> Optional<T> part(String name, Function<ByteBuffer, T> reader) {
        Optional<String> key = sizes.containsKey(name)
                ? Optional.of(name)
                : sizes.keySet().stream().filter(name::equalsIgnoreCase).findFirst();
        key.map(sizes::get).ifPresent(LayerLimits::requireBytes);
        try {
            return key.flatMap(found -> zip.read(
                            found, KeyStore.WHOLE, bytes -> ByteBuffer.wrap(KeyStore.whole(bytes, KeyStore.WHOLE))))
                    .map(reader);
        } catch (BufferUnderflowException | IndexOutOfBoundsException e) {
            throw ErrorCode.BAD_GEOMETRY.error("%s is damaged or cut off: a record runs past its end", name);
        } catch (RasqlException e) {
            throw e.advise("Look at %s in the zip file.".formatted(key.orElse(name)));
        }
    }

    private List<String> ending(String ending) {
        return sizes.keySet().stream()
                .filter(name -> name.toLowerCase(Locale.ROOT).endsWith(ending))
                .toList();
    }

    private static String text(ByteBuffer bytes) {
        return StandardCharsets.UTF_8
                .decode(bytes)
                .toString()
                .replace('\uFEFF', ' ')
                .trim();
    }
}
