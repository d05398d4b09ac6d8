/** Shapes and a map's coordinates in, cells out: which ones a shape covers, and how large each is on the globe. */
package io.tilefuse.binder.map;
