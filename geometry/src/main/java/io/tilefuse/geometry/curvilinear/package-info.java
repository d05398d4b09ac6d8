/**
 * The cells of a curvilinear grid as polygons on the sphere: which of them holds a point, which lie around it, and how much of
 * each a shape covers. Sides are arcs of great circles, as CDO takes them. Start at {@code MeshCells}.
 */
package io.tilefuse.geometry.curvilinear;
