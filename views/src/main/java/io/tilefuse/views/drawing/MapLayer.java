package io.tilefuse.views.drawing;

import io.tilefuse.binder.warp.MapGrid;
import io.tilefuse.binder.warp.Resampling;
import io.tilefuse.binder.warp.Warp;
import io.tilefuse.engine.view.ArrayView;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Sampling;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.views.maps.GlobePlane;
import io.tilefuse.views.maps.Plane;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * One array of a map.
 *
 * @param slices those to be drawn, the lowest first
 */
public record MapLayer(ArrayView view, GlobePlane globe, List<Plane> slices, Resampling method, Shading shading) {
    /** A smaller plane is quick to read whole, so its pixels show the very cells under them. */
    private static final long LEAST_COARSE_CELLS = 1 << 22;

    /**
     * What a layer has for some pixels.
     *
     * @param outside those pixels whose cells only stand in for a place beside the array
     */
    record Sample(ArrayView view, Sampling sampling, BitSet outside) {
        Tile cells(Plane slice) {
            return view.sample(slice.resliced(sampling));
        }
    }

    /** Empty if it has nothing. */
    Optional<Sample> under(MapGrid pixels) {
        Plane plane = globe.plane();
        if (method == Resampling.NEAREST) {
            boolean coarse = (double) plane.width() * (double) plane.height() > LEAST_COARSE_CELLS;
            return view.attempt(() -> globe.under(pixels, coarse))
                    .map(footprint -> new Sample(view, footprint.sampling(), footprint.outside()));
        }
        return Optional.of(new Sample(
                view.warped(
                        new Warp(globe.cells(), pixels, method),
                        plane.orientation().x(),
                        plane.orientation().y()),
                plane.sampling(
                        Domain.ofExtents(pixels.y().size(), pixels.x().size()),
                        new Sampling.Stride(1, 0, 1),
                        new Sampling.Stride(0, 0, 1)),
                new BitSet()));
    }
}
