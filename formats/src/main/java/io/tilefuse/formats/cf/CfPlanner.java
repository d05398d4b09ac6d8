package io.tilefuse.formats.cf;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.formats.contract.DefaultNames;
import io.tilefuse.formats.request.EncodeRequest;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.CellMethods;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.MeshAxes;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.axes.Nodata;
import io.tilefuse.model.axes.PeriodLength;
import io.tilefuse.model.exchange.EncoderInput;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Names an array's axes and bands, and says in attributes what its metadata says. */
final class CfPlanner {
    private final EncodeRequest request;
    private final boolean isClassic;
    private final Metadata meaning;
    private final VariableOptions options;
    private final DefaultNames names = new DefaultNames();
    private final List<String> dimensions = new ArrayList<>();
    private final List<CfLayout.Fixed> fixed = new ArrayList<>();

    /** @param isClassic whether to write for readers that know only CF, and not xarray's ways */
    CfPlanner(EncodeRequest request, boolean isClassic) {
        this.request = request;
        this.isClassic = isClassic;
        this.options = new VariableOptions(request.options());
        Metadata plain =
                request.meaning().withAxes(MeshAxes.without(request.meaning().axes()));
        this.meaning = isClassic ? withClimatologyAsTime(plain, options) : plain;
    }

    /** A file has one axis of time, and the user may ask for a dimension such as {@code month} by its name. */
    private static Metadata withClimatologyAsTime(Metadata meaning, VariableOptions options) {
        List<Axis> axes = meaning.axes();
        if (axes.stream().anyMatch(axis -> axis.times().isPresent())) {
            return meaning;
        }
        return IntStream.range(0, axes.size())
                .filter(n -> !options.names(axes.get(n).name()))
                .boxed()
                .flatMap(n -> ClimatologyAxis.asTime(axes.get(n)).map(time -> meaning.withAxis(n, time)).stream())
                .findFirst()
                .orElse(meaning);
    }

    CfLayout plan() {
        if (request.domain().dimension() == 0) {
            throw ErrorCode.CONVERSION_FAILED
                    .error("this format holds arrays, and the result is a scalar")
                    .advise("Write it as CSV or JSON.");
        }
        List<String> wishes =
                options.dimensions(meaning.axes().size()).orElseGet(() -> new DefaultNames().ofAxes(meaning));
        wishes.forEach(wish -> dimensions.add(claim(wish)));
        List<String> bands = bandNames(wishes);
        List<String> claimed = bands.stream().map(this::claim).toList();
        AxisVariables axes = new AxisVariables(meaning, isClassic, this::claim);
        IntStream.range(0, wishes.size())
                .forEach(n -> coordinates(n, wishes.get(n))
                        .ifPresent(found -> axes.add(
                                dimensions.get(n), meaning.axes().get(n), found, options.attributes(wishes.get(n)))));
        IntStream.range(0, wishes.size())
                .forEach(n -> axes.addPlaces(dimensions.get(n), meaning.axes().get(n)));
        MeshAxes.of(request.meaning().axes())
                .ifPresent(mesh -> axes.addMesh(new MeshLayout(mesh, dimensions, this::claim)));
        fixed.addAll(axes.all());
        Optional<String> mapping = addMapping();

        Optional<Nodata> nodata = nodata();
        CellType type = nodata.map(Nodata::type).orElse(request.cellType());
        List<CfLayout.Data> data = new ArrayList<>();
        for (int band = 0, channel = 0; band < bands.size(); band++) {
            CellType bandType = type.bands().get(band);
            Band own = meaning.bands().get(band);
            Map<String, Attribute> attributes = new Attributes(CellMethods.of(own)
                            .renamed(this::dimensionOf)
                            .describe(own)
                            .attributes())
                    .descriptive();
            attributes.putAll(own.packing());
            attributes.putAll(options.attributes(bands.get(band)));
            if (nodata.isPresent()) {
                attributes.put(
                        "_FillValue",
                        new Attribute.Values(
                                bandType.channels().get(0),
                                List.of(nodata.get().marks().get(channel))));
            }
            if (!axes.listed().isEmpty()) {
                attributes.putIfAbsent("coordinates", Attribute.of(String.join(" ", axes.listed())));
            }
            mapping.ifPresent(name -> attributes.put("grid_mapping", Attribute.of(name)));
            data.add(new CfLayout.Data(claimed.get(band), bandType, dimensions, attributes, channel));
            channel += bandType.channels().size();
        }

        Map<String, Attribute> attributes = new Attributes(meaning.attributes()).descriptive();
        attributes.put("Conventions", Attribute.of("CF-1.9"));
        if (!axes.bounds().isEmpty()) {
            // Without this, xarray takes them for data.
            attributes.put("coordinates", Attribute.of(String.join(" ", axes.bounds())));
        }
        request.metadata().forEach((key, value) -> attributes.put(key, Attribute.of(value)));
        EncoderInput input = request.lastAxisFastest(type);
        return new CfLayout(
                request.mayBeMissing() ? input.marking(nodata.orElseThrow()) : input,
                dimensions,
                attributes,
                Georeference.ofCoordinates(meaning),
                fixed,
                data);
    }

    /** What the file calls an axis. Any other name stays. */
    private String dimensionOf(String axis) {
        int n = meaning.axes().stream().map(Axis::name).toList().indexOf(axis);
        return n < 0 ? axis : dimensions.get(n);
    }

    private List<String> bandNames(List<String> axes) {
        CellType type = request.cellType();
        return options.bands(axes, type.bands().size()).orElseGet(() -> {
            if (type instanceof StructType struct) {
                return struct.names().stream()
                        .map(name -> name.matches("\\d+") ? "band_" + name : name)
                        .toList();
            }
            String own = meaning.bands().get(0).name();
            return List.of(own.isEmpty() ? "data" : own);
        });
    }

    private String claim(String wish) { // Zarr keeps names that start with two underscores for itself.
        return names.claim(CfLayout.legal(wish).replaceFirst("^__+", "_"));
    }

    /** The option {@code variables} may give coordinates, and the grid mapping has those of a rotated map. */
    private Optional<Coordinates> coordinates(int n, String wish) {
        Axis axis = meaning.axes().get(n);
        return options.coordinates(wish, request.domain().extent(n))
                .or(() -> PeriodLength.boundedTimes(axis))
                .or(axis::coordinates)
                .filter(found -> axis.role() == Axis.Role.OTHER
                        || Georeference.transform(meaning).isEmpty());
    }

    private Optional<String> addMapping() {
        Map<String, Attribute> attributes = Georeference.write(meaning);
        if (attributes.isEmpty()) {
            return Optional.empty();
        }
        String name = claim("crs");
        fixed.add(new CfLayout.Fixed(
                name, List.of(), Domain.POINT, attributes, Optional.of(Channel.allocate(Atom.LONG, 1)), List.of()));
        return Optional.of(name);
    }

    /** The option {@code nodata} if it is given, else what missing cells need, else the first null value. */
    private Optional<Nodata> nodata() {
        boolean given = request.options().has("nodata");
        if (request.mayBeMissing() && !given) {
            return Optional.of(Nodata.of(request.cellType(), meaning.bands()));
        }
        List<Double> numbers = request.nodata();
        List<Long> marks = new ArrayList<>();
        for (int band = 0; band < numbers.size(); band++) {
            for (Atom type : request.cellType().bands().get(band).channels()) {
                long bits = type.fromDouble(numbers.get(band));
                if (type.isFloating() || type.toDouble(bits) == numbers.get(band)) {
                    marks.add(bits);
                } else if (given) {
                    throw request.options().invalid("nodata", "a value of the type " + type);
                } else {
                    return Optional.empty();
                }
            }
        }
        if (marks.isEmpty() && given) {
            throw request.options().invalid("nodata", "a number");
        }
        return marks.isEmpty() ? Optional.empty() : Optional.of(new Nodata(request.cellType(), marks));
    }
}
