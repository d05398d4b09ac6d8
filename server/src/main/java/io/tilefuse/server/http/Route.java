package io.tilefuse.server.http;

import io.javalin.http.HandlerType;

/**
 * A row of {@code Routes}.
 *
 * @param path as Javalin and OpenAPI both spell it, such as {@code /queries/{id}}
 * @param isWork whether a request takes one of the server's seats, and is listed and logged
 */
public record Route(HandlerType method, String path, AccessLevel access, Endpoint endpoint, boolean isWork) {
    public static Route get(String path, AccessLevel access, Endpoint endpoint) {
        return new Route(HandlerType.GET, path, access, endpoint, true);
    }

    public static Route post(String path, AccessLevel access, Endpoint endpoint) {
        return new Route(HandlerType.POST, path, access, endpoint, true);
    }

    public static Route delete(String path, AccessLevel access, Endpoint endpoint) {
        return new Route(HandlerType.DELETE, path, access, endpoint, true);
    }

    public boolean isPost() {
        return HandlerType.POST.equals(method);
    }

    @Override
    public String toString() {
        return method.name() + " " + path.replace('<', '{').replace('>', '}');
    }

    /** This route as one that costs next to nothing, and must answer even when the server is full. */
    public Route light() {
        return new Route(method, path, access, endpoint, false);
    }
}
