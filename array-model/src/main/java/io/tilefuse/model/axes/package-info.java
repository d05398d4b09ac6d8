/**
 * What an array means beyond its cells: named axes with coordinates, a calendar, a CRS, units and attributes. Files
 * bring it, storage keeps it with an array's version, and the binder carries it through a query. Kernels never see it.
 */
package io.tilefuse.model.axes;
