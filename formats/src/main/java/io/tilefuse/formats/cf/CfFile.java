package io.tilefuse.formats.cf;

import io.tilefuse.formats.DataFile;
import io.tilefuse.formats.Dataset;
import io.tilefuse.formats.Names;
import io.tilefuse.formats.cells.Masking;
import io.tilefuse.model.ErrorCode;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.TiledArray;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** The groups of a netCDF, HDF5 or Zarr container, read by the CF conventions. */
public final class CfFile implements DataFile {
    private final Hierarchy hierarchy;
    private final Runnable release;

    public CfFile(List<Group> all, Runnable release) {
        this.release = release;
        this.hierarchy = new Hierarchy(all);
    }

    @Override
    public List<String> variables() {
        return hierarchy.data();
    }

    @Override
    public Dataset read(String name, Reading reading) {
        String path = pathOf(name);
        Variable variable = hierarchy.at(path).orElseThrow();
        if (variable.isText() || variable.dimensions().isEmpty()) {
            throw ErrorCode.CONVERSION_FAILED
                    .error(
                            "the variable %s is %s, not an array of numbers",
                            path, variable.isText() ? "text" : "a scalar")
                    .advise(choices());
        }
        StoredNumbers numbers = new StoredNumbers(variable);
        TiledArray cells = numbers.cells();
        if (reading == Reading.PLAIN) {
            return new Dataset(cells, Metadata.plain(cells.domain().dimension(), cells.cellType()));
        }
        Band band = new Band(variable.name(), Attributes.of(variable).descriptive(), OptionalLong.empty());
        Metadata metadata = new Metadata(
                axes(path, variable.dimensions(), cells.domain()),
                Collections.nCopies(cells.cellType().bands().size(), band),
                Optional.empty(),
                Optional.empty(),
                hierarchy.inherited(path),
                false);
        for (Variable mapping :
                hierarchy.linked(path, "grid_mapping").stream().limit(1).toList()) {
            metadata = Georeference.read(Attributes.of(mapping), metadata, cells.domain());
        }
        return Masking.apply(new Dataset(cells, metadata), numbers.codings(reading), reading);
    }

    @Override
    public Optional<Axis> scalarTime(String name) {
        String path = pathOf(name);
        // A forecast has a second scalar time, that of its start, so the one that is plainly the time goes first.
        return Stream.concat(hierarchy.near(path, "time").stream(), hierarchy.linked(path, "coordinates").stream())
                .filter(variable -> variable.dimensions().isEmpty() && AxisReader.isTime(variable))
                .map(variable -> AxisReader.read(variable.name(), variable))
                .filter(axis -> axis.times().isPresent())
                .findFirst();
    }

    /** Without a grid mapping, nothing else says where the cells of a curvilinear grid or a list of stations are. */
    @Override
    public List<String> omissions(String name) {
        String path = pathOf(name);
        List<String> places = hierarchy.linked(path, "coordinates").stream()
                .filter(each -> AxisReader.isLatitudeOrLongitude(each)
                        && !each.dimensions().isEmpty()
                        && !each.dimensions().contains(each.name()))
                .map(Variable::name)
                .toList();
        return places.isEmpty() || !hierarchy.linked(path, "grid_mapping").isEmpty()
                ? List.of()
                : List.of("The array has no " + String.join(" and ", places)
                        + ", since they are not axes. Import each with --variable, into a collection of its own.");
    }

    @Override
    public void close() {
        release.run();
    }

    private List<Axis> axes(String path, List<String> dimensions, Domain domain) {
        Names names = new Names();
        List<Axis> axes = new ArrayList<>();
        for (String dimension : dimensions) {
            String name = dimension.isEmpty() ? "" : names.claim(dimension);
            long extent = domain.extent(axes.size());
            Axis axis = coordinatesOf(path, dimension)
                    .map(variable -> AxisReader.read(name, variable))
                    .orElseGet(() -> AxisReader.bare(name));
            long count = axis.coordinates().map(Coordinates::size).orElse(extent);
            if (count != extent) {
                throw ErrorCode.CONVERSION_FAILED.error(
                        "%s has %d cells along %s, which has %d coordinates", path, extent, dimension, count);
            }
            axes.add(axis);
        }
        return axes;
    }

    /** The variable of the dimension's name, or else labels or times along it that the variable lists. */
    private Optional<Variable> coordinatesOf(String path, String dimension) {
        return Stream.concat(
                        hierarchy.near(path, dimension).stream(),
                        hierarchy.linked(path, "coordinates").stream()
                                .filter(each -> each.isText() || AxisReader.isTime(each)))
                .filter(variable ->
                        !dimension.isEmpty() && variable.dimensions().equals(List.of(dimension)))
                .findFirst();
    }

    private String pathOf(String name) {
        String path = name.replaceFirst("^/", "");
        if (hierarchy.at(path).isEmpty()) {
            throw ErrorCode.CONVERSION_FAILED
                    .error("there is no variable named '%.100s'", name)
                    .advise(choices());
        }
        return path;
    }

    private String choices() {
        List<String> data = variables();
        return data.isEmpty()
                ? "The file holds no array of numbers."
                : "Choose from: %.1000s.".formatted(String.join(", ", data));
    }
}
