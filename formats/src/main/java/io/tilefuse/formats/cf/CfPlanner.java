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
import io.tilefuse.model.axes.Labels;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.axes.Nodata;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.axes.PeriodLength;
import io.tilefuse.model.axes.Times;
import io.tilefuse.model.exchange.EncoderInput;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.LongStream;

/** Names an array's axes and bands, and says in attributes what its metadata says. */
final class CfPlanner {

    private final EncodeRequest request;
    private final boolean isClassic;
    private final Metadata meaning;
    private final VariableOptions options;
    private final DefaultNames names = new DefaultNames();
    private final List<String> dimensions = new ArrayList<>();
    private final List<CfLayout.Fixed> fixed = new ArrayList<>();
    private final List<String> bounds = new ArrayList<>();
    private final List<String> labels = new ArrayList<>();

    /** @param isClassic whether to write for readers that know only CF, and not xarray's ways */
    CfPlanner(EncodeRequest request, boolean isClassic) {
        this.request = request;
        this.isClassic = isClassic;
        this.options = new VariableOptions(request.options());
        Metadata own = request.meaning();
        boolean hasDates = own.axes().stream().anyMatch(axis -> axis.times().isPresent());
        Metadata dated = own;
        for (int n = 0; isClassic && !hasDates && n < own.axes().size(); n++) {
            Axis axis = own.axes().get(n);
            Optional<Axis> time = ClimatologyAxis.asTime(axis).filter(found -> !options.names(axis.name()));
            hasDates = time.isPresent();
            dated = own.withAxis(n, time.orElse(axis));
        }
        this.meaning = dated;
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
        String ends = claim("bnds");
        for (int axis = 0; axis < wishes.size(); axis++) {
            addCoordinates(axis, wishes.get(axis), ends);
        }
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
            attributes.putAll(meaning.bands().get(band).packing());
            attributes.putAll(options.attributes(bands.get(band)));
            if (nodata.isPresent()) {
                attributes.put(
                        "_FillValue",
                        new Attribute.Values(
                                bandType.channels().get(0),
                                List.of(nodata.get().marks().get(channel))));
            }
            if (!labels.isEmpty()) {
                // CDO takes one such list for its grid, and skips a variable that names two.
                attributes.putIfAbsent("coordinates", Attribute.of(labels.get(labels.size() - 1)));
            }
            mapping.ifPresent(name -> attributes.put("grid_mapping", Attribute.of(name)));
            data.add(new CfLayout.Data(claimed.get(band), bandType, dimensions, attributes, channel));
            channel += bandType.channels().size();
        }

        Map<String, Attribute> attributes = new Attributes(meaning.attributes()).descriptive();
        attributes.put("Conventions", Attribute.of("CF-1.9"));
        if (!bounds.isEmpty()) {
            // Without this, xarray takes them for data.
            attributes.put("coordinates", Attribute.of(String.join(" ", bounds)));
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

    private void addCoordinates(int n, String wish, String ends) {
        Axis axis = meaning.axes().get(n);
        Optional<Coordinates> coordinates = options.coordinates(
                        wish, request.domain().extent(n))
                .or(() -> PeriodLength.boundedTimes(axis))
                .or(axis::coordinates);
        if (coordinates.isEmpty()
                || (axis.role() != Axis.Role.OTHER
                        && Georeference.transform(meaning).isPresent())) {
            return;
        }
        Map<String, Attribute> attributes = new Attributes(axis.attributes()).descriptive();
        Optional<Channel> numbers = Optional.empty();
        if (coordinates.get() instanceof Times times) {
            numbers = Optional.of(TimeUnits.encode(times, attributes));
            attributes.putIfAbsent("standard_name", Attribute.of("time"));
            if (meaning.axes().stream().filter(each -> each.times().isPresent()).count() == 1) {
                attributes.putIfAbsent("axis", Attribute.of("T"));
            }
        } else if (coordinates.get() instanceof Numbers listed) {
            numbers = Optional.of(channelOf(listed));
            describeNumbers(axis, attributes);
        }
        attributes.putAll(options.attributes(wish));
        List<String> texts = coordinates.get() instanceof Labels listed ? listed.texts() : List.of();
        String name = dimensions.get(n);
        long size = coordinates.get().size();
        OptionalInt width = isClassic && numbers.isEmpty() ? Characters.widthOf(texts) : OptionalInt.empty();
        if (width.isPresent()) {
            labels.add(name);
            attributes.put(Characters.ENCODING, Attribute.of("utf-8"));
            List<String> both = List.of(name, claim(name + "_strlen"));
            fixed.add(new CfLayout.Fixed(
                    name, both, Domain.ofExtents(size, width.getAsInt()), attributes, numbers, texts));
            return;
        }
        fixed.add(new CfLayout.Fixed(name, List.of(name), Domain.ofExtents(size), attributes, numbers, texts));
        coordinates.get().bounds().ifPresent(cells -> {
            String own = claim(name.replaceAll("[\\s,]", "_") + "_bnds");
            bounds.add(own);
            attributes.put(cells.climatological() ? "climatology" : "bounds", Attribute.of(own));
            // xarray gives plain bounds the units of their axis, but not a climatology's.
            Map<String, Attribute> repeated = new LinkedHashMap<>(attributes);
            repeated.keySet().retainAll(cells.climatological() ? Set.of("units", "calendar") : Set.of());
            fixed.add(new CfLayout.Fixed(
                    own,
                    List.of(name, ends),
                    Domain.ofExtents(size, 2),
                    repeated,
                    Optional.of(boundsOf(coordinates.get())),
                    List.of()));
        });
    }

    /** The two ends of each cell, in the direction in which the axis runs. */
    private static Channel boundsOf(Coordinates coordinates) {
        if (coordinates instanceof Times times) {
            return TimeUnits.encodeBounds(times);
        }
        Numbers centres = (Numbers) coordinates;
        int first = centres.size() > 1 && centres.get(1) < centres.get(0) ? 1 : 0;
        return new Channel(
                Atom.DOUBLE,
                LongStream.range(0, 2 * centres.size())
                        .mapToDouble(n -> n % 2 == first ? centres.start(n / 2) : centres.end(n / 2))
                        .toArray(),
                null);
    }

    private void describeNumbers(Axis axis, Map<String, Attribute> attributes) {
        if (!axis.unit().isEmpty()) {
            attributes.put("units", Attribute.of(axis.unit()));
        }
        if (axis.isLongitude() || axis.isLatitude()) {
            attributes.put("standard_name", Attribute.of(axis.isLongitude() ? "longitude" : "latitude"));
        }
        if (axis.role() != Axis.Role.OTHER) {
            attributes.put("axis", Attribute.of(axis.role().name()));
            if (meaning.crs().isPresent()) {
                String letter = axis.role().name().toLowerCase(Locale.ROOT);
                attributes.putIfAbsent("standard_name", Attribute.of("projection_" + letter + "_coordinate"));
            }
        }
    }

    private static Channel channelOf(Numbers numbers) {
        Atom type = numbers.type() == Atom.BOOL ? Atom.CHAR : numbers.type();
        long[] offsets = Coordinates.listing(numbers.size()).toArray();
        Channel channel = Channel.allocate(type, offsets.length);
        for (long offset : offsets) {
            channel.set((int) offset, type.fromDouble(numbers.get(offset)));
        }
        return channel;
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
