package io.tilefuse.views.drawing;

import io.tilefuse.engine.view.ArrayView;
import io.tilefuse.views.maps.GlobePlane;
import io.tilefuse.views.maps.Plane;
import java.util.List;

/**
 * One array of a map.
 *
 * @param slices those to be drawn, the lowest first
 */
public record MapLayer(ArrayView view, GlobePlane globe, List<Plane> slices, Shading shading) {}
