/** Where tiles begin and end. A tiling clause and a domain come in, and disjoint boxes go out. It is geometry alone. */
package io.tilefuse.storage.tiling;
