package io.tilefuse.formats.hdf5;

import io.tilefuse.model.axes.Attribute;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A group or a dataset, with its attributes.
 *
 * @param scales for each axis the address of the dataset that is its dimension scale. None if it has no scales
 */
record Hdf5Object(String name, long address, Header header, Map<String, Attribute> attributes, List<Long> scales) {
    /** How netCDF-4 and HDF5's dimension scales are kept in attributes. */
    private static final Pattern RESERVED = Pattern.compile(
            "CLASS|NAME|(DIMENSION|REFERENCE)_LIST|DIMENSION_LABELS|_Netcdf4\\w+|_NCProperties|_nc3_strict|_IsNetcdf4|_SuperblockVersion");

    static final String SCALE = "DIMENSION_SCALE";

    /** How the {@code NAME} of a scale begins if it stands for a dimension without coordinates. */
    static final String ONLY_A_DIMENSION = "This is a netCDF dimension but not a netCDF variable.";

    static Hdf5Object read(CheckedStorage storage, ValueItems items, String name, long address) {
        Header header = new Header(storage, address);
        Map<String, Attribute> attributes = new LinkedHashMap<>();
        List<Long> scales = List.of();
        for (StoredAttribute attribute : items.attributes(header)) {
            if (attribute.name().equals("DIMENSION_LIST")) {
                scales = items.firstReferences(attribute);
            }
            items.value(attribute).ifPresent(value -> attributes.put(attribute.name(), value));
        }
        return new Hdf5Object(name, address, header, attributes, scales);
    }

    static Map<String, Attribute> unreserved(Map<String, Attribute> attributes) {
        Map<String, Attribute> kept = new LinkedHashMap<>(attributes);
        kept.keySet().removeIf(RESERVED.asMatchPredicate());
        return kept;
    }

    boolean isGroup() {
        return header.has(MessageType.SYMBOL_TABLE) || header.has(MessageType.LINK_INFO);
    }

    boolean isDataset() {
        return header.has(MessageType.DATASPACE) || header.has(MessageType.LAYOUT);
    }

    boolean isScale() {
        return texts("CLASS").equals(List.of(SCALE));
    }

    boolean isOnlyADimension() {
        return texts("NAME").stream().anyMatch(text -> text.startsWith(ONLY_A_DIMENSION));
    }

    List<String> texts(String attribute) {
        return attributes.get(attribute) instanceof Attribute.Texts texts ? texts.values() : List.of();
    }

    List<Long> integers(String attribute) {
        return attributes.get(attribute) instanceof Attribute.Values values ? values.bits() : List.of();
    }
}
