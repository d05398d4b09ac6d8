package io.tilefuse.ingest.cube;

import io.tilefuse.api.Overlap;
import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.cells.ThinnedArray;
import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.contract.ThinnedVariable;
import io.tilefuse.ingest.cube.CubeOutline.ChannelGroup;
import io.tilefuse.ingest.cube.VariableLayout.StepRun;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.array.Overview;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Lattice;
import java.util.List;
import java.util.Optional;

/**
 * Makes the overviews in a cube's pictures into overviews of the cube. Each is a cube itself, of the same files, whose
 * variables are read thinned. The first file decides how many there are. Another that lacks them gives its own cells.
 */
final class FileOverviews {
    private final OpenFiles files;
    private final PlacedFile first;

    /** The cube's axes along which the pictures' rows and columns lie. */
    private final List<Integer> axes;

    private final List<TiledArray> stored;

    private FileOverviews(OpenFiles files, PlacedFile first) {
        VariableLayout layout = first.layout();
        this.files = files;
        this.first = first;
        this.axes = List.of(layout.ownAxes().indexOf(0), layout.ownAxes().indexOf(1));
        this.stored = files.withFile(
                first.file(),
                file -> file.overviews(
                        layout.reading().variable(),
                        DataFile.Reading.of(layout.reading().raw())));
    }

    static Optional<Overview> of(CubeOutline cube, FileIndex index, OpenFiles files) {
        if (cube.arrangement().partial() || cube.arrangement().moved()) {
            return Optional.empty();
        }
        long[] corner = cube.domain().origin();
        try {
            return index.search(Domain.of(corner, corner)).stream()
                    .findFirst()
                    .filter(file -> isWholePicture(file.layout(), cube.domain()))
                    .flatMap(file -> new FileOverviews(files, file).coarser(cube, index, Lattice.STEP));
        } catch (RasqlException unreadable) {
            // The map may well show other files, or need no overview. If it needs this, reading it says what is wrong.
            StopSignal.check();
            return Optional.empty();
        }
    }

    private static boolean isWholePicture(VariableLayout layout, Domain cube) {
        Domain own = layout.inOwnOrder(layout.whole());
        return own.dimension() == 2
                && own.equals(Domain.ofExtents(layout.inOwnOrder(cube).extents()));
    }

    /** There is none that would read the same stored overview as the last. */
    private Optional<Overview> coarser(CubeOutline cube, FileIndex index, int step) {
        Domain picture = first.layout().inOwnOrder(first.layout().whole());
        Optional<TiledArray> serving = ThinnedArray.serving(picture, stored, step);
        if (step > ThinnedVariable.MOST_STEP
                || serving.equals(ThinnedArray.serving(picture, stored, step / Lattice.STEP))) {
            return Optional.empty();
        }
        Lattice lattice = new Lattice(cube.domain(), axes.stream().sorted().toList());
        Domain image = lattice.image();
        Domain chunk = serving.orElseThrow().grid().unit();
        FileArrangement own = cube.arrangement();
        CubeOutline outline = new CubeOutline(
                cube.identity() + " thinned",
                cube.version(),
                cube.cellType(),
                image,
                Metadata.plain(image.dimension(), cube.cellType()),
                cube.hasHoles(),
                cube.readsAtOnce(),
                // Files that agree may have been averaged differently.
                new FileArrangement(
                        own.rule() == Overlap.ERROR ? Overlap.FIRST : own.rule(), own.overlapping(), false, false),
                cube.parts().stream()
                        .map(group ->
                                new ChannelGroup(group.first(), group.count(), resized(group.chunk(), image, chunk)))
                        .toList());
        FileIndex thinned = region -> index.search(onMap(region, cube.domain())).stream()
                .map(file -> new PlacedFile(file.file(), file.stamp(), thinned(file.layout(), image, chunk, step)))
                .filter(file -> file.box().intersects(region))
                .toList();
        return Optional.of(new Overview(
                lattice, new FileCube(outline, thinned, files, coarser(outline, thinned, step * Lattice.STEP))));
    }

    private VariableLayout thinned(VariableLayout layout, Domain image, Domain chunk, int step) {
        Domain inFile = Domain.ofExtents(image.extents());
        int stepAxis = layout.stepAxis();
        VariableReading reading = layout.reading();
        return new VariableLayout(
                new VariableReading(
                        new ThinnedVariable(
                                        ThinnedVariable.named(reading.variable())
                                                .variable(),
                                        step)
                                .name(),
                        reading.raw(),
                        reading.conversions()),
                layout.firstChannel(),
                layout.channels(),
                layout.ownAxes(),
                onMap(layout.whole(), inFile),
                resized(layout.chunk(), inFile, chunk),
                onMap(layout.box(), image),
                stepAxis,
                axes.contains(stepAxis)
                        ? List.of(new StepRun(0, image.lo(stepAxis), image.extent(stepAxis)))
                        : layout.runs());
    }

    /** The box, with the bounds that the other has along the rows and columns. */
    private Domain onMap(Domain box, Domain other) {
        Domain result = box;
        for (int axis : axes) {
            result = result.with(axis, other.lo(axis), other.hi(axis));
        }
        return result;
    }

    /** The box as a picture's first chunk, at the corner of a map. */
    private Domain resized(Domain box, Domain map, Domain chunk) {
        Domain result = box;
        for (int own = 0; own < axes.size(); own++) {
            int axis = axes.get(own);
            result = result.with(axis, map.lo(axis), Math.min(map.hi(axis), map.lo(axis) + chunk.extent(own) - 1));
        }
        return result;
    }
}
