package io.tilefuse.formats.cf;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Labels;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.axes.StationPlaces;
import io.tilefuse.model.axes.Times;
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
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Gathers the variables that hold the coordinates of an array's axes, and their bounds. */
final class AxisVariables {
    private final Metadata meaning;
    private final boolean isClassic;
    private final UnaryOperator<String> claim;
    private final String ends;
    private final List<CfLayout.Fixed> all = new ArrayList<>();
    private final List<String> bounds = new ArrayList<>();
    private final List<String> places = new ArrayList<>();
    private Optional<String> lastLabels = Optional.empty();

    /**
     * @param isClassic whether labels are rows of characters
     * @param claim gives a name like the wish that the file does not have yet
     */
    AxisVariables(Metadata meaning, boolean isClassic, UnaryOperator<String> claim) {
        this.meaning = meaning;
        this.isClassic = isClassic;
        this.claim = claim;
        this.ends = claim.apply("bnds");
    }

    List<CfLayout.Fixed> all() {
        return all;
    }

    /** The names of those that hold bounds. */
    List<String> bounds() {
        return bounds;
    }

    /** What data variables list as {@code coordinates}. CDO takes one row of labels, and skips a variable that names two. */
    List<String> listed() {
        return Stream.concat(places.stream(), lastLabels.stream()).toList();
    }

    /** @param given the attributes that the user asks for */
    void add(String name, Axis axis, Coordinates coordinates, Map<String, Attribute> given) {
        Map<String, Attribute> attributes = new Attributes(StationPlaces.otherAttributes(axis)).descriptive();
        Optional<Channel> numbers = Optional.empty();
        if (coordinates instanceof Times times) {
            numbers = Optional.of(TimeUnits.encode(times, attributes));
            describeTimes(attributes);
        } else if (coordinates instanceof Numbers listed) {
            numbers = Optional.of(channelOf(listed));
            describeNumbers(axis, attributes);
        }
        attributes.putAll(given);
        if (coordinates instanceof Labels labels) {
            addLabels(name, labels, attributes);
        } else {
            all.add(new CfLayout.Fixed(
                    name, List.of(name), Domain.ofExtents(coordinates.size()), attributes, numbers, List.of()));
            coordinates.bounds().ifPresent(cells -> addBounds(name, coordinates, cells.climatological(), attributes));
        }
    }

    /** The longitudes and latitudes of an axis of points, if it has them. */
    void addPlaces(String name, Axis axis) {
        StationPlaces.of(axis).ifPresent(known -> {
            addPlace(name, "lon", "longitude", Axis.EAST, known.longitudes());
            addPlace(name, "lat", "latitude", Axis.NORTH, known.latitudes());
        });
    }

    void addMesh(MeshLayout mesh) {
        all.addAll(mesh.all());
        places.addAll(mesh.listed());
        bounds.addAll(mesh.bounds());
    }

    private void addPlace(String dimension, String wish, String standardName, String unit, Numbers degrees) {
        String name = claim.apply(wish);
        Map<String, Attribute> attributes = new LinkedHashMap<>();
        attributes.put("standard_name", Attribute.of(standardName));
        attributes.put("units", Attribute.of(unit));
        places.add(name);
        all.add(new CfLayout.Fixed(
                name,
                List.of(dimension),
                Domain.ofExtents(degrees.size()),
                attributes,
                Optional.of(channelOf(degrees)),
                List.of()));
    }

    private void addLabels(String name, Labels labels, Map<String, Attribute> attributes) {
        OptionalInt width = isClassic ? Characters.widthOf(labels.texts()) : OptionalInt.empty();
        List<String> dimensions = List.of(name);
        Domain shape = Domain.ofExtents(labels.size());
        if (width.isPresent()) {
            lastLabels = Optional.of(name);
            attributes.put(Characters.ENCODING, Attribute.of("utf-8"));
            dimensions = List.of(name, claim.apply(name + "_strlen"));
            shape = Domain.ofExtents(labels.size(), width.getAsInt());
        }
        all.add(new CfLayout.Fixed(name, dimensions, shape, attributes, Optional.empty(), labels.texts()));
    }

    private void addBounds(
            String axis, Coordinates coordinates, boolean climatological, Map<String, Attribute> ofAxis) {
        String name = claim.apply(axis.replaceAll("[\\s,]", "_") + "_bnds");
        bounds.add(name);
        ofAxis.put(climatological ? "climatology" : "bounds", Attribute.of(name));
        // xarray gives plain bounds the units of their axis, but not a climatology's.
        Map<String, Attribute> attributes = new LinkedHashMap<>(ofAxis);
        attributes.keySet().retainAll(climatological ? Set.of("units", "calendar") : Set.of());
        all.add(new CfLayout.Fixed(
                name,
                List.of(axis, ends),
                Domain.ofExtents(coordinates.size(), 2),
                attributes,
                Optional.of(boundsOf(coordinates)),
                List.of()));
    }

    private void describeTimes(Map<String, Attribute> attributes) {
        attributes.putIfAbsent("standard_name", Attribute.of("time"));
        if (meaning.axes().stream().filter(each -> each.times().isPresent()).count() == 1) {
            attributes.putIfAbsent("axis", Attribute.of("T"));
        }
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
        LongStream offsets = Coordinates.listing(numbers.size());
        Channel channel = Channel.allocate(type, (int) numbers.size());
        offsets.forEach(offset -> channel.set((int) offset, type.fromDouble(numbers.get(offset))));
        return channel;
    }
}
