/**
 * Curvilinear grids. A <em>mesh</em> lists a longitude and a latitude for each of its cells, and perhaps their corners. Axes refer to
 * its rows and columns, and the numbers are read only when something asks where a cell lies.
 */
package io.tilefuse.model.mesh;
