/**
 * What the routes do. A request that has been let in and read comes in, and the database's answer goes out.
 */
package io.tilefuse.server.endpoints;
