/**
 * A request and its reply, whatever is asked. An {@link io.tilefuse.server.http.Exchange} has the caller, the form and
 * the reply of one request, and an endpoint either answers it or throws a {@link io.tilefuse.server.http.Refusal}.
 */
package io.tilefuse.server.http;
