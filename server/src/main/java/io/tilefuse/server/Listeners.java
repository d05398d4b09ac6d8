package io.tilefuse.server;

import io.javalin.config.JavalinConfig;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.channels.ServerSocketChannel;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import org.eclipse.jetty.server.ConnectionFactory;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/**
 * A server's sockets. Local commands need plain HTTP on loopback, where no certificate has to be trusted and the token
 * crosses no network. If the main socket is not that, they get a second one, on any free port.
 */
final class Listeners implements Closeable {
    private static final int ACCEPT_QUEUE = 1024;
    private static final int INPUT_BUFFER_BYTES = 64 * 1024;
    private static final int MAX_REQUEST_HEADER_BYTES = 64 * 1024;
    // The type of a cell with thousands of bands is a long header.
    private static final int MAX_RESPONSE_HEADER_BYTES = 1024 * 1024;

    private final ServerSettings settings;
    private final ServerSocketChannel main;
    private final ServerSocketChannel local;

    /** Binds at once, because Javalin would log a port in use as a crash. */
    Listeners(ServerSettings settings) throws IOException {
        this.settings = settings;
        this.main = bind(settings.address());
        try {
            this.local = settings.isLoopback() && settings.tls().isEmpty()
                    ? main
                    : bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        } catch (IOException e) {
            main.close();
            throw e;
        }
    }

    URI url() {
        return url(
                settings.tls().isPresent() ? "https" : "http",
                settings.address().getHostString(),
                main);
    }

    InetSocketAddress localAddress() {
        return (InetSocketAddress) local.socket().getLocalSocketAddress();
    }

    URI localUrl() {
        return url("http", local.socket().getInetAddress().getHostAddress(), local);
    }

    void addTo(JavalinConfig config) {
        config.jetty.addConnector((jetty, http) ->
                open(main, new ServerConnector(jetty, protocols(http, settings.tls()))));
        if (!local.equals(main)) {
            config.jetty.addConnector((jetty, http) ->
                    open(local, new ServerConnector(jetty, protocols(http, Optional.empty()))));
        }
    }

    @Override
    public void close() throws IOException {
        main.close();
        local.close();
    }

    private static ServerSocketChannel bind(InetSocketAddress address) throws IOException {
        ServerSocketChannel socket = ServerSocketChannel.open();
        try {
            return socket.bind(address, ACCEPT_QUEUE);
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    private ServerConnector open(ServerSocketChannel socket, ServerConnector connector) {
        connector.setAcceptedTcpNoDelay(true);
        connector.setIdleTimeout(settings.idleTimeout().toMillis());
        try {
            connector.open(socket);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return connector;
    }

    private static ConnectionFactory[] protocols(HttpConfiguration defaults, Optional<SSLContext> tls) {
        HttpConfiguration configuration = new HttpConfiguration(defaults);
        configuration.setInputBufferSize(INPUT_BUFFER_BYTES);
        configuration.setRequestHeaderSize(MAX_REQUEST_HEADER_BYTES);
        configuration.setMaxResponseHeaderSize(MAX_RESPONSE_HEADER_BYTES);
        HttpConnectionFactory http = new HttpConnectionFactory(configuration);
        if (tls.isEmpty()) {
            return new ConnectionFactory[] {http};
        }
        // Whether the certificate fits the name is for the client to judge.
        configuration.addCustomizer(new SecureRequestCustomizer(false));
        SslContextFactory.Server contexts = new SslContextFactory.Server();
        contexts.setSslContext(tls.get());
        return new ConnectionFactory[] {new SslConnectionFactory(contexts, http.getProtocol()), http};
    }

    private static URI url(String scheme, String host, ServerSocketChannel socket) {
        String name = host.equals("0:0:0:0:0:0:0:1") ? "::1" : host;
        return URI.create(scheme + "://" + (name.contains(":") ? "[" + name + "]" : name) + ":"
                + socket.socket().getLocalPort());
    }
}
