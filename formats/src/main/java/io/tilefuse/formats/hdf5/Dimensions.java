package io.tilefuse.formats.hdf5;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The dimensions that a file's datasets share: each is a dataset too, called a scale. */
final class Dimensions {
    private final Map<Long, Hdf5Object> byAddress = new HashMap<>();
    private final Map<Long, Hdf5Object> byNumber = new HashMap<>();
    private final Map<Long, Long> unlimitedLengths = new HashMap<>();

    Dimensions(CheckedStorage storage, List<Hdf5Object> datasets) {
        for (Hdf5Object node : datasets) {
            if (node.isScale()) {
                byAddress.putIfAbsent(node.address(), node);
                node.integers("_Netcdf4Dimid").forEach(number -> byNumber.put(number, node));
            }
        }
        for (Hdf5Object node : datasets) {
            Extent extent = Extent.of(storage, node.header());
            for (int axis = 0; axis < extent.rank(); axis++) {
                long length = extent.current()[axis];
                if (extent.isUnlimited(axis)) {
                    scale(node, axis).ifPresent(scale -> unlimitedLengths.merge(scale.address(), length, Math::max));
                }
            }
        }
    }

    /** Empty where the file gives none. */
    String name(Hdf5Object dataset, int axis) {
        List<String> labels = dataset.texts("DIMENSION_LABELS");
        return scale(dataset, axis).map(Hdf5Object::name).orElse(axis < labels.size() ? labels.get(axis) : "");
    }

    /** In netCDF, an unlimited dimension is as long as the longest of its variables, and the others are padded. */
    long length(Hdf5Object dataset, Extent extent, int axis) {
        return scale(dataset, axis)
                .filter(scale -> extent.isUnlimited(axis))
                .map(scale -> unlimitedLengths.get(scale.address()))
                .orElse(extent.current()[axis]);
    }

    private Optional<Hdf5Object> scale(Hdf5Object dataset, int axis) {
        if (axis < dataset.scales().size()) {
            return Optional.ofNullable(byAddress.get(dataset.scales().get(axis)));
        }
        if (axis == 0 && dataset.isScale()) {
            return Optional.of(dataset);
        }
        // A scale cannot have scales, so netCDF lists the dimensions of one with several axes by number.
        List<Long> numbers = dataset.integers("_Netcdf4Coordinates");
        return axis < numbers.size() ? Optional.ofNullable(byNumber.get(numbers.get(axis))) : Optional.empty();
    }
}
