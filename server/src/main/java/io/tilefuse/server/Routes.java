package io.tilefuse.server;

import static io.tilefuse.server.http.AccessLevel.ANYONE;
import static io.tilefuse.server.http.AccessLevel.OWNER;
import static io.tilefuse.server.http.AccessLevel.READ;
import static io.tilefuse.server.http.AccessLevel.WRITE;

import io.javalin.http.HandlerType;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import io.tilefuse.engine.Database;
import io.tilefuse.ogc.ows.OwsRequest;
import io.tilefuse.protocol.Protocol;
import io.tilefuse.server.endpoints.CollectionEndpoints;
import io.tilefuse.server.endpoints.ConsoleFiles;
import io.tilefuse.server.endpoints.EditorEndpoints;
import io.tilefuse.server.endpoints.ImportEndpoint;
import io.tilefuse.server.endpoints.LateFailures;
import io.tilefuse.server.endpoints.MaintenanceEndpoints;
import io.tilefuse.server.endpoints.ManualPages;
import io.tilefuse.server.endpoints.OgcEndpoint;
import io.tilefuse.server.endpoints.QueryEndpoint;
import io.tilefuse.server.endpoints.QueryList;
import io.tilefuse.server.endpoints.ReadableFiles;
import io.tilefuse.server.endpoints.ServiceEndpoints;
import io.tilefuse.server.endpoints.SessionEndpoints;
import io.tilefuse.server.endpoints.Transactions;
import io.tilefuse.server.endpoints.UserEndpoints;
import io.tilefuse.server.endpoints.ViewEndpoints;
import io.tilefuse.server.http.Endpoint;
import io.tilefuse.server.http.Refusal;
import io.tilefuse.server.http.Route;
import io.tilefuse.server.http.Traffic;
import io.tilefuse.server.monitoring.Metrics;
import io.tilefuse.server.users.Authenticator;
import io.tilefuse.server.users.Users;
import io.tilefuse.views.Viewer;
import java.util.ArrayList;
import java.util.List;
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
            Viewer viewer,
            SharingEndpoint sharing,
            Authenticator authenticator) {
        ReadableFiles files = new ReadableFiles(settings.fileAccess());
        LateFailures failures = new LateFailures();
        QueryEndpoint queries = new QueryEndpoint(
                transactions, files, database.runner().settings().timeLimit(), failures);
        QueryList running = new QueryList(database, traffic);
        UserEndpoints users = new UserEndpoints(new Users(database));
        MaintenanceEndpoints maintenance = new MaintenanceEndpoints(database);
        CollectionEndpoints collections = new CollectionEndpoints(database, files);
        PublicAddress address = new PublicAddress(settings);
        ViewEndpoints views = new ViewEndpoints(database, viewer, files, address::of);
        OgcEndpoint ogc = new OgcEndpoint(database, files, address::of);
        EditorEndpoints editor = new EditorEndpoints(database, files);
        SessionEndpoints sessions = new SessionEndpoints(database, authenticator);
        ServiceEndpoints service = new ServiceEndpoints(traffic);

        List<Route> routes = new ArrayList<>();
        routes.add(Route.get(Protocol.QUERY_PATH, READ, queries));
        routes.add(Route.post(Protocol.QUERY_PATH, READ, queries));

        routes.add(Route.get(Protocol.QUERIES_PATH, READ, running::list).light());
        routes.add(Route.delete(Protocol.QUERIES_PATH + "/{id}", READ, running::cancel)
                .light());
        routes.add(Route.get(Protocol.QUERIES_PATH + "/{id}/failure", READ, failures::answer)
                .light());
        routes.add(Route.get(Protocol.COLLECTIONS_PATH, READ, collections::list));
        routes.add(Route.get(Protocol.COLLECTIONS_PATH + "/{name}", READ, collections::describe));
        routes.add(Route.get(Protocol.FILES_PATH, READ, collections::describeFiles));
        routes.add(Route.post(
                Protocol.IMPORT_PATH, WRITE, new ImportEndpoint(database, files, settings.maxUploadBytes())));
        routes.add(Route.get("/tiles/{z}/{x}/{y}.png", READ, views::tile));
        routes.add(Route.get("/tiles/{z}/{x}/{y}.cells", READ, views::tileCells));
        routes.add(Route.get("/tiles/{z}/kernel", READ, views::kernel));
        routes.add(Route.get("/tiles.json", READ, views::tileJson));
        routes.add(Route.get("/view", READ, views::outline));
        routes.add(Route.get("/view/cells", READ, views::cells));
        routes.add(Route.get("/view/lines", READ, views::lines));
        routes.add(Route.get("/view/file", READ, views::file));
        routes.add(Route.get("/zarr/{collection}/<key>", READ, views::zarr));
        routes.add(Route.get(OwsRequest.PATH, READ, ogc));
        routes.add(Route.post(OwsRequest.PATH, READ, ogc));
        routes.add(Route.post(OwsRequest.STYLE_PATH + "{action}", WRITE, ogc));
        routes.add(Route.get(Protocol.USERS_PATH, OWNER, users::list));
        routes.add(Route.post(Protocol.USERS_PATH, OWNER, users::add));
        routes.add(Route.delete(Protocol.USERS_PATH + "/{name}", OWNER, users::remove));
        routes.add(Route.post(Protocol.BACKUP_PATH, OWNER, maintenance::backup));
        routes.add(Route.post(Protocol.CHECK_PATH, OWNER, maintenance::check));
        routes.add(Route.get(Protocol.HEALTH_PATH, ANYONE, service::health).light());
        routes.add(Route.get("/metrics", READ, metrics).light());
        routes.add(Route.get("/openapi.json", ANYONE, service::openApi).light());
        routes.add(Route.get("/plan", READ, editor::plan));
        routes.add(Route.get("/words", ANYONE, editor::words).light());
        routes.add(Route.get("/session", READ, sessions::describe).light());
        routes.add(Route.post("/session", ANYONE, sessions::logIn).light());
        routes.add(Route.delete("/session", READ, sessions::logOut).light());
        routes.add(Route.get("/manual/<page>", ANYONE, ManualPages::page).light());
        routes.add(Route.get(ConsoleFiles.PAGE, ANYONE, ConsoleFiles::page).light());
        routes.add(Route.get("/console/{file}", ANYONE, ConsoleFiles::file).light());
        routes.addAll(sharing.routes());
        routes.addAll(preflights(routes));
        routes.addAll(heads(routes));
        return routes;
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
