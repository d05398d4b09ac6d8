/**
 * What a program says to a database and gets back, whether that runs in this process or behind a server. Start at
 * {@link io.tilefuse.api.Session}.
 */
package io.tilefuse.api;
