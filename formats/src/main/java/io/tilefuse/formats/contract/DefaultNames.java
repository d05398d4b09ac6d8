package io.tilefuse.formats.contract;

import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.ComplexType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Metadata;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Names for what an array leaves unnamed, where a format needs one for everything. None is given twice. */
public final class DefaultNames {
    private final Set<String> taken = new HashSet<>();

    /** The wish, with underscores after it if it has been given already. */
    public String claim(String wish) {
        String name = wish;
        while (!taken.add(name)) {
            name += "_";
        }
        return name;
    }

    /** An axis with no name is called as xarray would call it. */
    public List<String> ofAxes(Metadata meaning) {
        List<String> names = new ArrayList<>();
        for (Axis axis : meaning.axes()) {
            names.add(claim(axis.name().isEmpty() ? "dim_" + names.size() : axis.name()));
        }
        return names;
    }

    /** The fields of a struct, or else the one band's own name. */
    public static List<String> ofBands(CellType type, Metadata meaning) {
        if (type instanceof StructType struct) {
            return struct.names();
        }
        String name = meaning.bands().get(0).name();
        return List.of(name.isEmpty() ? "value" : name);
    }

    /** The names of the bands, with {@code .re} and {@code .im} for the parts of a complex one. */
    public static List<String> ofChannels(CellType type, Metadata meaning) {
        List<String> names = new ArrayList<>();
        addChannels(type, ofBands(type, meaning), "", names);
        return names;
    }

    private static void addChannels(CellType type, List<String> bands, String prefix, List<String> names) {
        for (int n = 0; n < bands.size(); n++) {
            String name = prefix + bands.get(n);
            CellType band = type.bands().get(n);
            if (band instanceof StructType inner) {
                addChannels(inner, inner.names(), name + ".", names);
            } else {
                names.addAll(band instanceof ComplexType ? List.of(name + ".re", name + ".im") : List.of(name));
            }
        }
    }
}
