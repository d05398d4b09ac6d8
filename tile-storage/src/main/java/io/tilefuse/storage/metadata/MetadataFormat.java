package io.tilefuse.storage.metadata;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.CellBounds;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.axes.ListedNumbers;
import io.tilefuse.model.axes.MeshAxes;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.axes.Rotation;
import io.tilefuse.model.axes.Times;
import io.tilefuse.model.mesh.Mesh;
import io.tilefuse.model.mesh.MeshPart;
import io.tilefuse.storage.record.RecordReader;
import io.tilefuse.storage.record.RecordWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Metadata as stored bytes. The first section has all but the coordinates, and each axis's follow in a section of
 * their own. Last come two sections for each axis that has cell bounds, which format 1 never has: the axis's number with
 * the lower bounds, and the upper bounds. Each list thus grows at the end of a section. A curvilinear grid, which
 * format 1 never has either, has its head at the end of the first section, and a section for each part after all others. The names of constants are part of the database's format.
 */
public final class MetadataFormat {
    private MetadataFormat() {}

    public static List<byte[]> write(Metadata metadata) {
        Metadata cut = withMeshCut(metadata);
        List<byte[]> sections = new ArrayList<>(writeBesideMesh(cut));
        meshOf(cut)
                .ifPresent(mesh -> mesh.outline().parts().forEach(part -> sections.add(MeshFormat.write(mesh, part))));
        return sections;
    }

    /** As it is stored: with no more of a mesh than its cells lie on. */
    static Metadata withMeshCut(Metadata metadata) {
        List<Axis> axes = metadata.axes();
        return metadata.withAxes(
                MeshAxes.of(axes).map(on -> on.on(on.window().cut(), axes)).orElseGet(() -> MeshAxes.without(axes)));
    }

    static Optional<Mesh> meshOf(Metadata metadata) {
        return MeshAxes.of(metadata.axes()).map(on -> on.window().mesh());
    }

    /** All but the sections of a mesh's parts. */
    static List<byte[]> writeBesideMesh(Metadata cut) {
        Metadata metadata = cut.withAxes(MeshAxes.without(cut.axes()));
        RecordWriter out = new RecordWriter();
        out.list(metadata.axes(), axis -> {
            out.text(axis.name()).text(axis.role().name()).text(axis.unit());
            out.number(axis.coordinates().map(Coordinates::size).orElse(0L));
            write(out, axis.attributes());
        });
        out.list(metadata.bands(), band -> {
            write(out.text(band.name()), band.attributes());
            out.flag(band.nodata().isPresent());
            band.nodata().ifPresent(out::number);
        });
        out.flag(metadata.crs().isPresent());
        metadata.crs().ifPresent(crs -> {
            out.flag(crs.epsg().isPresent());
            crs.epsg().ifPresent(out::number);
            out.text(crs.proj()).text(crs.wkt());
        });
        out.flag(metadata.rotation().isPresent());
        metadata.rotation().ifPresent(turn -> {
            out.real(turn.x()).real(turn.xPerColumn()).real(turn.xPerRow());
            out.real(turn.y()).real(turn.yPerColumn()).real(turn.yPerRow());
        });
        write(out, metadata.attributes());
        out.flag(metadata.nullFill());
        MeshAxes.of(cut.axes())
                .ifPresent(on -> MeshFormat.writeHead(
                        out.number(on.x()).number(on.y()), on.window().mesh()));

        List<byte[]> sections = new ArrayList<>();
        sections.add(out.seal());
        for (Axis axis : metadata.axes()) {
            axis.coordinates().ifPresent(all -> sections.add(CoordinatesFormat.write(new RecordWriter(), all)));
        }
        for (int n = 0; n < metadata.axes().size(); n++) {
            RecordWriter head = new RecordWriter().number(n);
            metadata.axes().get(n).coordinates().flatMap(Coordinates::bounds).ifPresent(bounds -> {
                sections.add(CoordinatesFormat.write(head.flag(bounds.climatological()), bounds.lower()));
                sections.add(CoordinatesFormat.write(new RecordWriter(), bounds.upper()));
            });
        }
        return sections;
    }

    public static Metadata read(List<byte[]> sections) {
        return read(sections, Optional.empty());
    }

    /** @param apart gives the sections of a mesh's parts, if they are not at the end of the list */
    static Metadata read(List<byte[]> sections, Optional<Function<MeshPart, byte[]>> apart) {
        ListIterator<RecordReader> rest = sections.stream()
                .map(section -> RecordReader.open(section, () -> "the metadata of an array"))
                .toList()
                .listIterator();
        RecordReader in = rest.next();
        Metadata metadata = new Metadata(
                in.list(() -> new Axis(
                        in.text(),
                        Axis.Role.valueOf(in.text()),
                        in.text(),
                        Optional.of(in.number())
                                .filter(size -> size > 0)
                                .map(size -> CoordinatesFormat.read(rest.next(), size)),
                        attributes(in))),
                in.list(() -> new Band(
                        in.text(), attributes(in), in.flag() ? OptionalLong.of(in.number()) : OptionalLong.empty())),
                optional(
                        in,
                        () -> new Crs(
                                in.flag() ? OptionalInt.of(in.count()) : OptionalInt.empty(), in.text(), in.text())),
                optional(in, () -> new Rotation(in.real(), in.real(), in.real(), in.real(), in.real(), in.real())),
                attributes(in),
                in.flag());
        if (!in.hasMore()) {
            return withBounds(metadata, rest, sections.size());
        }
        int x = in.count();
        int y = in.count();
        List<byte[]> parts = new ArrayList<>();
        Mesh mesh = MeshFormat.read(in, apart.orElse(part -> parts.get(part.number())));
        int end = sections.size()
                - (apart.isPresent() ? 0 : mesh.outline().parts().size());
        parts.addAll(sections.subList(end, sections.size()));
        Metadata bounded = withBounds(metadata, rest, end);
        return bounded.withAxes(MeshAxes.placed(bounded.axes(), mesh, x, y));
    }

    private static Metadata withBounds(Metadata plain, ListIterator<RecordReader> rest, int end) {
        Metadata metadata = plain;
        while (rest.nextIndex() < end) {
            RecordReader lower = rest.next();
            RecordReader upper = rest.next();
            int n = lower.count();
            metadata = metadata.withAxis(n, metadata.axes().get(n).map(all -> bounded(all, lower, upper)));
        }
        return metadata;
    }

    private static Coordinates bounded(Coordinates all, RecordReader lowerSection, RecordReader upperSection) {
        boolean climatological = lowerSection.flag();
        Coordinates lower = CoordinatesFormat.read(lowerSection, all.size());
        Coordinates upper = CoordinatesFormat.read(upperSection, all.size());
        return all instanceof Times times
                ? times.within(new CellBounds<>((Times) lower, (Times) upper, climatological))
                : ((ListedNumbers) all).within(new CellBounds<>((Numbers) lower, (Numbers) upper));
    }

    private static <T> Optional<T> optional(RecordReader in, Supplier<T> value) {
        return in.flag() ? Optional.of(value.get()) : Optional.empty();
    }

    private static void write(RecordWriter out, Map<String, Attribute> attributes) {
        out.number(attributes.size());
        attributes.forEach((name, value) -> {
            out.text(name).flag(value instanceof Attribute.Texts);
            if (value instanceof Attribute.Texts texts) {
                out.list(texts.values(), out::text);
            } else if (value instanceof Attribute.Values numbers) {
                out.text(numbers.type().name()).list(numbers.bits(), out::number);
            }
        });
    }

    private static Map<String, Attribute> attributes(RecordReader in) {
        Map<String, Attribute> attributes = new LinkedHashMap<>();
        for (int left = in.count(); left > 0; left--) {
            attributes.put(
                    in.text(),
                    in.flag()
                            ? new Attribute.Texts(in.list(in::text))
                            : new Attribute.Values(Atom.valueOf(in.text()), in.list(in::number)));
        }
        return attributes;
    }
}
