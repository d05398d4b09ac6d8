package io.tilefuse.binder.value;

import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.MeshAxes;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.exchange.ArrayOutline;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** Deals an array's {@link Metadata} out to the axes and lanes that carry it through a query, and collects it again. */
public final class MetadataFlow {
    private MetadataFlow() {}

    public static BoundCells attach(BoundCells array, Metadata metadata) {
        boolean byName = metadata.nullFill()
                || metadata.axes().stream().anyMatch(axis -> axis.coordinates().isPresent());
        Optional<SharedMetadata> frame = byName
                ? Optional.of(new SharedMetadata(metadata.crs(), metadata.rotation(), metadata.attributes()))
                : Optional.empty();
        List<Span> axes = new ArrayList<>();
        for (Span axis : array.axes()) {
            axes.add(axis.meaning(metadata.axes().get(axes.size())).in(frame));
        }
        List<Lane> lanes = new ArrayList<>();
        Iterator<Band> bands = metadata.bands().iterator();
        for (Cell cell : array.cell().bands()) {
            Band band = bands.next();
            cell.lanes().forEach(lane -> lanes.add(new Lane(lane.value(), lane.missing(), band)));
        }
        return new BoundCells(
                axes,
                array.indices(),
                new Cell(array.type(), lanes, array.cell().nulls(), metadata.nullFill()));
    }

    public static Metadata of(BoundCells array) {
        SharedMetadata frame = array.frame();
        List<Axis> axes = MeshAxes.settled(array.meanings());
        boolean onMap = axes.stream()
                .anyMatch(axis ->
                        axis.role() != Axis.Role.OTHER && axis.coordinates().isPresent());
        return new Metadata(
                axes,
                array.cell().bands().stream().map(band -> band.lane().band()).toList(),
                frame.crs().filter(crs -> onMap),
                frame.rotation().filter(rotation -> onMap),
                frame.attributes(),
                array.cell().nullFill());
    }

    public static ArrayOutline outline(BoundCells array) {
        return new ArrayOutline(
                array.type(),
                array.domain(),
                array.cell().nulls(),
                of(array),
                array.cell().mayBeMissing());
    }
}
