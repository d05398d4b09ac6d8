package io.tilefuse.server;

import io.javalin.http.HandlerType;

/**
 * A row of {@link Routes}.
 *
 * @param path as Javalin and OpenAPI both spell it, such as {@code /queries/{id}}
 */
record Route(HandlerType method, String path, Access access, Endpoint endpoint) {
    Route {
        if (HandlerType.GET.equals(method) && access == Access.WRITE) {
            throw new IllegalArgumentException("GET never writes, so " + path + " needs another method");
        }
    }

    static Route get(String path, Access access, Endpoint endpoint) {
        return new Route(HandlerType.GET, path, access, endpoint);
    }

    static Route post(String path, Access access, Endpoint endpoint) {
        return new Route(HandlerType.POST, path, access, endpoint);
    }

    static Route delete(String path, Access access, Endpoint endpoint) {
        return new Route(HandlerType.DELETE, path, access, endpoint);
    }
}
