/**
 * In comes a map whose plan can be cut. Out go the two things with which a browser draws its tiles: a kernel, and each
 * tile's cells.
 */
package io.tilefuse.views.cut;
