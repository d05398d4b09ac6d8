/**
 * Cells in, a cell out. This is the one place where bands, complex parts, null sets and holes meet the operations on
 * numbers and the condensers; what leaves is plain compare-and-select.
 */
package io.tilefuse.binder.cell;
