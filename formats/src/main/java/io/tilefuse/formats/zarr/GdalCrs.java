package io.tilefuse.formats.zarr;

import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.cf.Variable;
import io.tilefuse.model.array.MemoryArray;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Tile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** GDAL's attribute {@code _CRS} as the grid mapping that CF would have in its place. */
record GdalCrs(String name, Map<String, Attribute> attributes) implements Variable {
    static final String ATTRIBUTE = "_CRS";

    /** That of the array with this name and these attributes, if it has one. */
    static Optional<Variable> of(String array, JsonPlace attributes) {
        Map<String, Attribute> mapping = new HashMap<>();
        if (attributes.get(ATTRIBUTE).get("wkt").value() instanceof String wkt) {
            mapping.put("crs_wkt", Attribute.of(wkt));
        } else if (attributes.get(ATTRIBUTE).get("url").value() instanceof String url && url.contains("/EPSG/")) {
            mapping.put("epsg_code", Attribute.of(url.substring(url.lastIndexOf('/') + 1)));
        }
        return mapping.isEmpty()
                ? Optional.empty()
                : Optional.of(new GdalCrs(array.replaceAll("\\W", "_") + ATTRIBUTE, mapping));
    }

    @Override
    public List<String> dimensions() {
        return List.of();
    }

    @Override
    public boolean isText() {
        return false;
    }

    @Override
    public TiledArray cells() {
        return new MemoryArray(Atom.CHAR, Domain.POINT, Tile.allocate(List.of(Atom.CHAR), Domain.POINT));
    }

    @Override
    public List<String> texts() {
        return List.of();
    }
}
