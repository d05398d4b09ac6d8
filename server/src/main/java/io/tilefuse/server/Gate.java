package io.tilefuse.server;

import io.javalin.http.Context;
import io.tilefuse.api.Control;
import java.io.IOException;

/** What happens around every endpoint: the checks before it, and the end of its reply, whether it returns or throws. */
final class Gate {
    private final OriginGuard origins;
    private final String token;

    Gate(OriginGuard origins, String token) {
        this.origins = origins;
        this.token = token;
    }

    void serve(Route route, Context context) {
        Reply reply = new Reply(context);
        try (Form form = new Form()) {
            origins.handle(context);
            requireOwnToken(context);
            form.read(context);
            route.endpoint().answer(new Exchange(context, form, reply, new Control()));
            reply.finish();
        } catch (IOException | RuntimeException | Error failure) {
            // Errors too: left to Javalin, one would end a half-sent result as if it were whole.
            if (!reply.isAbandoned()) {
                reply.fail(Failures.explain(failure));
            }
        }
    }

    private void requireOwnToken(Context context) {
        String given = context.header("Authorization");
        if (given != null && given.startsWith("Bearer ") && !given.equals("Bearer " + token)) {
            throw new Refusal(io.javalin.http.HttpStatus.UNAUTHORIZED, "the token is not this server's");
        }
    }
}
