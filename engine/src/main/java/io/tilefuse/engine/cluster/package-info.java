/**
 * A stage's tasks, run in other processes. A {@code Partitioner} deals them into parcels, and a {@code Shipment} sends
 * those and combines the reports in order. On an executor, a {@link io.tilefuse.engine.cluster.ParcelRunner} makes the
 * stage's runner again. What travels is the plain data of {@code wire}.
 */
package io.tilefuse.engine.cluster;
