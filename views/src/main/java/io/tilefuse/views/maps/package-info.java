/** From an array to map tiles: which cells a tile shows, and in what colours. */
@NullMarked
package io.tilefuse.views.maps;

import org.jspecify.annotations.NullMarked;
