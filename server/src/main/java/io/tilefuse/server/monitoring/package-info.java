/**
 * What an operator sees. The outcome of each request comes in, and lines of the log and Prometheus's metrics go out.
 */
package io.tilefuse.server.monitoring;
