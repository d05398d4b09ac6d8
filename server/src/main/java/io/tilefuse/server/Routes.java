package io.tilefuse.server;

import static io.tilefuse.server.http.Access.ANYONE;
import static io.tilefuse.server.http.Access.OWNER;
import static io.tilefuse.server.http.Access.READ;
import static io.tilefuse.server.http.Access.WRITE;

import io.javalin.http.HandlerType;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.Request;
import io.tilefuse.engine.Database;
import io.tilefuse.engine.Vocabulary;
import io.tilefuse.protocol.Protocol;
import io.tilefuse.server.endpoints.ConsoleFiles;
import io.tilefuse.server.endpoints.ImportEndpoint;
import io.tilefuse.server.endpoints.MaintenanceEndpoints;
import io.tilefuse.server.endpoints.QueryEndpoint;
import io.tilefuse.server.endpoints.QueryList;
import io.tilefuse.server.endpoints.Transactions;
import io.tilefuse.server.endpoints.UserEndpoints;
import io.tilefuse.server.endpoints.ViewEndpoints;
import io.tilefuse.server.http.Endpoint;
import io.tilefuse.server.http.Exchange;
import io.tilefuse.server.http.Form;
import io.tilefuse.server.http.Refusal;
import io.tilefuse.server.http.Reply;
import io.tilefuse.server.http.Route;
import io.tilefuse.server.http.Traffic;
import io.tilefuse.server.monitoring.Metrics;
import io.tilefuse.server.users.Users;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** All that the server answers. A row added here stands behind the {@link Gate}, and belongs in {@code openapi.json}. */
final class Routes {
    private Routes() {}

    static List<Route> of(
            Database database,
            ServerSettings settings,
            Traffic traffic,
            Transactions transactions,
            Metrics metrics,
            SharingEndpoint sharing) {
        QueryEndpoint queries = new QueryEndpoint(
                transactions,
                settings.fileAccess(),
                database.runner().settings().timeLimit());
        QueryList running = new QueryList(database, traffic);
        UserEndpoints users = new UserEndpoints(new Users(database));
        MaintenanceEndpoints maintenance = new MaintenanceEndpoints(database);
        List<Route> routes = new ArrayList<>();
        routes.add(Route.get(Protocol.QUERY_PATH, READ, queries));
        routes.add(Route.post(Protocol.QUERY_PATH, READ, queries));

        routes.add(Route.get(Protocol.QUERIES_PATH, READ, running::list).light());
        routes.add(Route.delete(Protocol.QUERIES_PATH + "/{id}", READ, running::cancel)
                .light());
        routes.add(Route.get(
                Protocol.COLLECTIONS_PATH,
                READ,
                exchange -> exchange.reply().json(Json.write(database.collections()))));
        routes.add(Route.get(
                Protocol.COLLECTIONS_PATH + "/{name}",
                READ,
                exchange -> exchange.reply()
                        .json(Json.write(database.describe(exchange.context().pathParam("name"))))));
        routes.add(Route.post(Protocol.IMPORT_PATH, WRITE, new ImportEndpoint(database, settings.maxUploadBytes())));
        ViewEndpoints views = new ViewEndpoints(database);
        routes.add(Route.get("/tiles/{z}/{x}/{y}.png", READ, views::tile));
        routes.add(Route.get("/view", READ, views::outline));
        routes.add(Route.get("/view/cells", READ, views::cells));
        routes.add(Route.get("/zarr/{collection}/<key>", READ, views::zarr));
        routes.add(Route.get(Protocol.USERS_PATH, OWNER, users::list));
        routes.add(Route.post(Protocol.USERS_PATH, OWNER, users::add));
        routes.add(Route.delete(Protocol.USERS_PATH + "/{name}", OWNER, users::remove));
        routes.add(Route.post(Protocol.BACKUP_PATH, OWNER, maintenance::backup));
        routes.add(Route.post(Protocol.CHECK_PATH, OWNER, maintenance::check));
        routes.add(Route.get(Protocol.HEALTH_PATH, ANYONE, exchange -> health(exchange, traffic))
                .light());
        routes.add(Route.get("/metrics", READ, metrics).light());
        routes.add(Route.get("/openapi.json", ANYONE, Routes::describe).light());
        routes.add(Route.get("/plan", READ, exchange -> plan(exchange, database)));
        routes.add(Route.get("/words", ANYONE, Routes::words).light());
        routes.add(Route.get(ConsoleFiles.PAGE, ANYONE, ConsoleFiles::page).light());
        routes.add(Route.get("/console/{file}", ANYONE, ConsoleFiles::file).light());
        routes.add(sharing.route());
        routes.addAll(preflights(routes));
        routes.addAll(heads(routes));
        return routes;
    }

    private static void plan(Exchange exchange, Database database) throws IOException {
        Form form = exchange.form();
        Request request = QueryEndpoint.running(
                exchange,
                form.required(Protocol.QUERY),
                database.runner().settings().timeLimit());
        exchange.reply()
                .json(Json.write(
                        database.runner().explain(request.withFileAccess(FileAccess.none()), form.isOn("analyze"))));
    }

    private static void words(Exchange exchange) throws IOException {
        exchange.reply()
                .json(Json.write(Map.of("keywords", Vocabulary.keywords(), "functions", Vocabulary.functions())));
    }

    private static void health(Exchange exchange, Traffic traffic) throws IOException {
        traffic.requireOpen();
        exchange.reply().text("ok");
    }

    private static void describe(Exchange exchange) throws IOException {
        exchange.reply().header(Header.CONTENT_TYPE, Reply.JSON);
        try (InputStream description = Objects.requireNonNull(Routes.class.getResourceAsStream("openapi.json"))) {
            description.transferTo(exchange.reply());
        }
    }

    private static List<Route> preflights(List<Route> routes) {
        return routes.stream()
                .filter(route -> route.access() == READ)
                .map(Route::path)
                .distinct()
                .map(path -> new Route(HandlerType.OPTIONS, path, ANYONE, OriginGuard::answerPreflight, false))
                .toList();
    }

    /** Left to Javalin, HEAD would get 200 from every GET route, unchecked, and so would tell that a stopping server is well. */
    private static List<Route> heads(List<Route> routes) {
        return routes.stream()
                .filter(route -> route.method().equals(HandlerType.GET))
                .map(route -> new Route(
                        HandlerType.HEAD,
                        route.path(),
                        route.access(),
                        route.isWork() ? refusingHead(route.path(), routes) : route.endpoint(),
                        false))
                .toList();
    }

    /** Only the work itself could tell what its headers are. */
    private static Endpoint refusingHead(String path, List<Route> routes) {
        String methods = routes.stream()
                .filter(route -> route.path().equals(path))
                .map(route -> route.method().name())
                .collect(Collectors.joining(", "));
        return exchange -> {
            throw new Refusal(HttpStatus.METHOD_NOT_ALLOWED, "use GET").with(Header.ALLOW, methods);
        };
    }
}
