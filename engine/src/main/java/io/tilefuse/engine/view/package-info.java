/** A query in, any sample of its one array out, at the cost of that sample alone. Maps, Zarr and Spark read through it. */
package io.tilefuse.engine.view;
