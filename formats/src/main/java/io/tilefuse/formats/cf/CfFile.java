package io.tilefuse.formats.cf;

import io.tilefuse.formats.DataFile;
import io.tilefuse.formats.Dataset;
import io.tilefuse.formats.Names;
import io.tilefuse.formats.cells.Masking;
import io.tilefuse.model.ErrorCode;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.TiledArray;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The groups of a netCDF, HDF5 or Zarr container, read by the CF conventions. */
public final class CfFile implements DataFile {
    /** The attributes by which a variable names others that only describe it. */
    private static final List<String> LINKS = List.of("coordinates", "bounds", "climatology", "grid_mapping");

    private final Map<String, Group> groups = new HashMap<>();
    private final Map<String, Variable> variables = new LinkedHashMap<>();
    private final Runnable release;

    public CfFile(List<Group> all, Runnable release) {
        this.release = release;
        for (Group group : all) {
            groups.put(group.path(), group);
            group.variables().forEach(variable -> variables.put(join(group.path(), variable.name()), variable));
        }
    }

    /** A file that holds nothing but coordinates offers those. */
    @Override
    public List<String> variables() {
        Set<Variable> describing = Collections.newSetFromMap(new IdentityHashMap<>());
        variables.forEach((path, variable) -> {
            LINKS.forEach(link -> describing.addAll(linked(path, link)));
            if (variable.dimensions().equals(List.of(variable.name()))) {
                describing.add(variable);
            }
        });
        List<String> arrays =
                pathsOf(variable -> !variable.isText() && !variable.dimensions().isEmpty());
        List<String> data = arrays.stream()
                .filter(path -> !describing.contains(variables.get(path)))
                .toList();
        return data.isEmpty() ? arrays : data;
    }

    @Override
    public Dataset read(String name, Reading reading) {
        String path = pathOf(name);
        Variable variable = Objects.requireNonNull(variables.get(path));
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
                inheritedAttributes(parent(path)),
                false);
        for (Variable mapping : linked(path, "grid_mapping").stream().limit(1).toList()) {
            metadata = Georeference.read(Attributes.of(mapping), metadata, cells.domain());
        }
        return Masking.apply(new Dataset(cells, metadata), numbers.codings(), reading);
    }

    @Override
    public Optional<Axis> scalarTime(String name) {
        String path = pathOf(name);
        // A forecast has a second scalar time, that of its start, so the one that is plainly the time goes first.
        return Stream.concat(find(parent(path), "time").stream(), linked(path, "coordinates").stream())
                .filter(variable -> variable.dimensions().isEmpty() && AxisReader.isTime(variable))
                .map(variable -> AxisReader.read(variable.name(), variable))
                .filter(axis -> axis.times().isPresent())
                .findFirst();
    }

    /** Without a grid mapping, nothing else says where the cells of a curvilinear grid or a list of stations are. */
    @Override
    public List<String> omissions(String name) {
        String path = pathOf(name);
        List<String> places = linked(path, "coordinates").stream()
                .filter(each -> AxisReader.isLatitudeOrLongitude(each)
                        && !each.dimensions().isEmpty()
                        && !each.dimensions().contains(each.name()))
                .map(Variable::name)
                .toList();
        return places.isEmpty() || !linked(path, "grid_mapping").isEmpty()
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
                        find(parent(path), dimension).stream(),
                        linked(path, "coordinates").stream().filter(each -> each.isText() || AxisReader.isTime(each)))
                .filter(variable ->
                        !dimension.isEmpty() && variable.dimensions().equals(List.of(dimension)))
                .findFirst();
    }

    /** In the long form of {@code grid_mapping}, a mapping's name ends in a colon. */
    private List<Variable> linked(String path, String attribute) {
        return Attributes.of(Objects.requireNonNull(variables.get(path))).words(attribute).stream()
                .flatMap(word -> find(parent(path), word.replaceFirst(":$", "")).stream())
                .toList();
    }

    /** Looks for a path from the root if it starts with a slash, and otherwise in the group and those around it. */
    private Optional<Variable> find(String group, String name) {
        if (name.startsWith("/")) {
            return Optional.ofNullable(variables.get(name.substring(1)));
        }
        String relative = name.replaceFirst("^(\\.\\./)++", "");
        for (String scope = group; ; scope = parent(scope)) {
            Variable found = variables.get(join(scope, relative));
            if (found != null || scope.isEmpty()) {
                return Optional.ofNullable(found);
            }
        }
    }

    private Map<String, Attribute> inheritedAttributes(String path) {
        Map<String, Attribute> attributes = path.isEmpty() ? new LinkedHashMap<>() : inheritedAttributes(parent(path));
        Group group = groups.get(path);
        if (group != null) {
            attributes.putAll(new Attributes(group.attributes()).descriptive());
        }
        return attributes;
    }

    private String pathOf(String name) {
        String path = name.replaceFirst("^/", "");
        if (!variables.containsKey(path)) {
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

    private List<String> pathsOf(Predicate<Variable> wanted) {
        return variables.entrySet().stream()
                .filter(entry -> wanted.test(entry.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    private static String parent(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    private static String join(String group, String name) {
        return group.isEmpty() ? name : group + "/" + name;
    }
}
