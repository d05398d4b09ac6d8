package io.tilefuse.binder.map;

import io.tilefuse.geometry.curvilinear.MeshCells;
import io.tilefuse.geometry.curvilinear.MeshSpot;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.mesh.MeshPlaces;
import io.tilefuse.model.mesh.SpherePoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A point on a map. Its corners are the four cells around it, of which the first holds it, each with its bilinear weight. */
record MapSpot(List<Place> corners, List<Double> weights) {
    static final int CORNERS = 4;

    /** Of a cell, by its offsets. */
    record Place(int row, int column) {}

    /** What finds a point that is in the map's system. */
    static Function<double[], Optional<MapSpot>> finder(MapAxes map) {
        Optional<MeshCells> mesh = map.mesh();
        if (mesh.isPresent()) {
            return point -> on(mesh.get(), point);
        }
        Ruler columns = new Ruler(map.xAxis());
        Ruler rows = new Ruler(map.yAxis());
        boolean periodic = map.xAxis().isLongitude();
        return point -> PlaceOnAxis.find(columns, periodic, point[0])
                .flatMap(x -> PlaceOnAxis.find(rows, false, point[1]).map(y -> of(x, y)));
    }

    static MapSpot of(PlaceOnAxis x, PlaceOnAxis y) {
        return new MapSpot(
                List.of(
                        new Place(y.offset(), x.offset()),
                        new Place(y.offset(), x.neighbour()),
                        new Place(y.neighbour(), x.offset()),
                        new Place(y.neighbour(), x.neighbour())),
                List.of(
                        (1 - y.share()) * (1 - x.share()),
                        (1 - y.share()) * x.share(),
                        y.share() * (1 - x.share()),
                        y.share() * x.share()));
    }

    private static Optional<MapSpot> on(MeshCells cells, double[] degrees) {
        StopSignal.check();
        SpherePoint point = SpherePoint.at(degrees[0], degrees[1]);
        int under = MeshPlaces.isPlace(degrees[0], degrees[1]) ? cells.find(point) : -1;
        if (under < 0) {
            return Optional.empty();
        }
        int width = cells.window().columns();
        List<Place> corners = new ArrayList<>();
        List<Double> weights = new ArrayList<>();
        new MeshSpot(cells, under, point).bilinear((cell, weight) -> {
            corners.add(new Place(cell / width, cell % width));
            weights.add(weight);
        });
        return Optional.of(new MapSpot(corners, weights));
    }

    /** The first stands in for those that a curvilinear grid lacks, with no weight. */
    Place corner(int n) {
        return corners.get(n < corners.size() ? n : 0);
    }

    double weight(int n) {
        return n < weights.size() ? weights.get(n) : 0;
    }
}
