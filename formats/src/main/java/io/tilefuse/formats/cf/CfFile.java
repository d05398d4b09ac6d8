package io.tilefuse.formats.cf;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.cells.Masking;
import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.contract.Dataset;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.MeshAxes;
import io.tilefuse.model.axes.Metadata;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;

/** The groups of a netCDF, HDF5 or Zarr container, read by the CF conventions. */
public final class CfFile implements DataFile {
    private final Hierarchy hierarchy;
    private final Runnable release;
    private final Map<String, CfCoordinates> coordinates = new ConcurrentHashMap<>();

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
        Map<String, Attribute> attributes = Attributes.of(variable).descriptive();
        attributes.putAll(coordinatesOf(path).scalars());
        Band band = new Band(variable.name(), attributes, OptionalLong.empty());
        Metadata metadata = new Metadata(
                coordinatesOf(path).axes(),
                Collections.nCopies(cells.cellType().bands().size(), band),
                Optional.empty(),
                Optional.empty(),
                hierarchy.inherited(path),
                false);
        boolean isOnMesh = MeshAxes.of(metadata.axes()).isPresent();
        for (Variable mapping : Georeference.mappingOf(hierarchy, path).filter(each -> !isOnMesh).stream()
                .toList()) {
            metadata = Georeference.read(Attributes.of(mapping), metadata, cells.domain());
        }
        return ExperimentVersions.merged(
                Masking.apply(new Dataset(cells, metadata), numbers.codings(reading), reading));
    }

    @Override
    public Optional<Axis> scalarTime(String name) {
        return coordinatesOf(pathOf(name)).scalarTime();
    }

    @Override
    public List<String> omissions(String name) {
        String path = pathOf(name);
        List<String> omissions = new ArrayList<>(coordinatesOf(path).omissions());
        omissions.addAll(
                Georeference.omissions(hierarchy, path, coordinatesOf(path).axes()));
        return omissions;
    }

    @Override
    public void close() {
        release.run();
    }

    private CfCoordinates coordinatesOf(String path) {
        return coordinates.computeIfAbsent(path, key -> new CfCoordinates(hierarchy, key));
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
