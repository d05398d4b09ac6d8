package io.tilefuse.server;

import static io.tilefuse.server.Access.ANYONE;
import static io.tilefuse.server.Access.READ;

import io.tilefuse.engine.Database;
import io.tilefuse.protocol.Protocol;
import java.util.ArrayList;
import java.util.List;

/** All that the server answers. A row added here stands behind the {@link Gate}, and belongs in {@code openapi.json}. */
final class Routes {
    private Routes() {}

    static List<Route> of(Database database, ServerSettings settings) {
        QueryEndpoint queries = new QueryEndpoint(database, settings.fileAccess());
        List<Route> routes = new ArrayList<>();
        routes.add(Route.get(
                Protocol.HEALTH_PATH, ANYONE, exchange -> exchange.reply().text("ok")));
        routes.add(Route.get(Protocol.QUERY_PATH, READ, queries));
        routes.add(Route.post(Protocol.QUERY_PATH, READ, queries));
        return routes;
    }
}
