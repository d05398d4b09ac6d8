package io.tilefuse.server;

import io.javalin.http.Context;
import io.tilefuse.api.Control;

/**
 * A request that has been let in and read to its end, and the reply to it.
 *
 * @param context for the request's path and headers. The answer goes to the reply.
 * @param control is cancelled when nobody wants the answer any more
 */
record Exchange(Context context, Form form, Reply reply, Control control) {}
