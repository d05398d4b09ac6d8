package io.tilefuse.server;

import io.javalin.http.HandlerType;

/**
 * A row of {@link Routes}.
 *
 * @param path as Javalin and OpenAPI both spell it, such as {@code /queries/{id}}
 * @param isWork whether a request takes one of the server's seats, and is listed and logged
 */
record Route(HandlerType method, String path, Access access, Endpoint endpoint, boolean isWork) {
    static Route get(String path, Access access, Endpoint endpoint) {
        return new Route(HandlerType.GET, path, access, endpoint, true);
    }

    static Route post(String path, Access access, Endpoint endpoint) {
        return new Route(HandlerType.POST, path, access, endpoint, true);
    }

    static Route delete(String path, Access access, Endpoint endpoint) {
        return new Route(HandlerType.DELETE, path, access, endpoint, true);
    }

    boolean isPost() {
        return HandlerType.POST.equals(method);
    }

    @Override
    public String toString() {
        return method.name() + " " + path.replace('<', '{').replace('>', '}');
    }

    /** This route as one that costs next to nothing, and must answer even when the server is full. */
    Route light() {
        return new Route(method, path, access, endpoint, false);
    }
}
