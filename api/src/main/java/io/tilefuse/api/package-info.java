/**
 * What a program says to a database and gets back, whether that runs in this process or behind a server. Open one with
 * {@code io.tilefuse.engine.Database} or {@code io.tilefuse.client.RemoteDatabase}, and start at
 * {@link io.tilefuse.api.Session}.
 */
package io.tilefuse.api;
