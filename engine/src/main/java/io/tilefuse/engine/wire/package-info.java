/**
 * What travels between a statement and its executors, as plain serialisable data. A {@link
 * io.tilefuse.engine.wire.Parcel} goes out, and a {@link io.tilefuse.engine.wire.ParcelReport} comes back.
 */
package io.tilefuse.engine.wire;
