package io.tilefuse.server;

import io.tilefuse.api.FileAccess;
import io.tilefuse.protocol.Protocol;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javax.net.ssl.SSLContext;

/**
 * How a database is served. Immutable: each {@code with} method gives a changed copy, or throws an {@link
 * IllegalArgumentException} with a message fit for users. The limits of queries are the database's own settings.
 */
public final class ServerSettings implements Cloneable {
    private InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), Protocol.DEFAULT_PORT);
    private FileAccess fileAccess = FileAccess.none();
    private Optional<SSLContext> tls = Optional.empty();
    private Set<String> allowedOrigins = Set.of();
    private Set<String> allowedHosts = Set.of();
    private Optional<URI> publicUrl = Optional.empty();
    private OutputStream queryLog = OutputStream.nullOutputStream();
    private long maxUploadBytes = 64L << 30;
    // A request holds back up to 1 MB of its answer.
    private int maxRequests =
            (int) Math.max(64, Math.min(1024, Runtime.getRuntime().maxMemory() >> 21));
    private boolean isPrivate;
    private int maxTransactions = 1000;
    private int maxFailedLogins = 10;
    private Duration idleTimeout = Duration.ofMinutes(5);
    private Duration stopTimeout = Duration.ofSeconds(10);

    private ServerSettings() {}

    /** Plain HTTP on 127.0.0.1, port 7001, with no log and no access to files. */
    public static ServerSettings defaults() {
        return new ServerSettings();
    }

    /** One that other machines can reach needs a database with users. */
    public ServerSettings withHost(String host) {
        InetSocketAddress resolved = new InetSocketAddress(host, address.getPort());
        if (resolved.isUnresolved()) {
            throw new IllegalArgumentException("there is no host named " + host);
        }
        return with(copy -> copy.address = resolved);
    }

    /** With 0, any free one. */
    public ServerSettings withPort(int port) {
        return with(copy -> copy.address = new InetSocketAddress(address.getAddress(), port));
    }

    /** The files that queries may read through {@code filePaths}. */
    public ServerSettings withFileAccess(FileAccess access) {
        return with(copy -> copy.fileAccess = access);
    }

    /** Serves HTTPS. {@link Tls} makes a context from files. */
    public ServerSettings withTls(SSLContext context) {
        return with(copy -> copy.tls = Optional.of(context));
    }

    /** Lets the pages of these sites read, each given as {@code https://maps.example} or with a port. */
    public ServerSettings withAllowedOrigins(List<String> urls) {
        return with(copy ->
                copy.allowedOrigins = urls.stream().map(OriginGuard::originOf).collect(Collectors.toUnmodifiableSet()));
    }

    /** With true, a server that has no users and cannot tell which account connects answers only to its token. */
    public ServerSettings withPrivate(boolean on) {
        return with(copy -> copy.isPrivate = on);
    }

    boolean isPrivate() {
        return isPrivate;
    }

    /** More names that the Host header may give. */
    public ServerSettings withAllowedHosts(List<String> names) {
        return with(copy -> copy.allowedHosts =
                names.stream().map(name -> name.toLowerCase(Locale.ROOT)).collect(Collectors.toUnmodifiableSet()));
    }

    /** The URL under which a proxy offers this server, for the links in capabilities. Its host is allowed too. */
    public ServerSettings withPublicUrl(String url) {
        return with(copy -> copy.publicUrl = Optional.of(PublicAddress.parse(url)));
    }

    /** Where a line for each query goes. The server does not close it. */
    public ServerSettings withQueryLog(OutputStream out) {
        return with(copy -> copy.queryLog = out);
    }

    /** The largest body of a request. */
    public ServerSettings withMaxUploadBytes(long bytes) {
        return withPositive(bytes, copy -> copy.maxUploadBytes = bytes);
    }

    /** How many requests may be under way, whether they upload, wait, compute or send. */
    public ServerSettings withMaxRequests(int count) {
        return withPositive(count, copy -> copy.maxRequests = count);
    }

    /** How many transactions each user may have open. */
    public ServerSettings withMaxTransactions(int count) {
        return withPositive(count, copy -> copy.maxTransactions = count);
    }

    /** How often in a minute an address may give a wrong password for one name. */
    public ServerSettings withMaxFailedLogins(int count) {
        return withPositive(count, copy -> copy.maxFailedLogins = count);
    }

    /** How long the server waits for a client that neither sends nor reads. */
    public ServerSettings withIdleTimeout(Duration timeout) {
        return withPositive(timeout.toMillis(), copy -> copy.idleTimeout = timeout);
    }

    /** How long requests may go on after the server is told to stop. */
    public ServerSettings withStopTimeout(Duration timeout) {
        return with(copy -> copy.stopTimeout = timeout);
    }

    InetSocketAddress address() {
        return address;
    }

    boolean isLoopback() {
        return address.getAddress().isLoopbackAddress();
    }

    FileAccess fileAccess() {
        return fileAccess;
    }

    Optional<SSLContext> tls() {
        return tls;
    }

    Set<String> allowedOrigins() {
        return allowedOrigins;
    }

    Set<String> allowedHosts() {
        return allowedHosts;
    }

    Optional<URI> publicUrl() {
        return publicUrl;
    }

    OutputStream queryLog() {
        return queryLog;
    }

    long maxUploadBytes() {
        return maxUploadBytes;
    }

    int maxRequests() {
        return maxRequests;
    }

    int maxTransactions() {
        return maxTransactions;
    }

    int maxFailedLogins() {
        return maxFailedLogins;
    }

    Duration idleTimeout() {
        return idleTimeout;
    }

    public Duration stopTimeout() {
        return stopTimeout;
    }

    private ServerSettings withPositive(long value, Consumer<ServerSettings> change) {
        if (value < 1) {
            throw new IllegalArgumentException("it must be more than zero");
        }
        return with(change);
    }

    private ServerSettings with(Consumer<ServerSettings> change) {
        try {
            ServerSettings copy = (ServerSettings) clone();
            change.accept(copy);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    /**
     * The test that a database without users must pass.
     *
     * @throws IllegalArgumentException if other machines could reach the server
     */
    public void requireLoopback() {
        if (!isLoopback()) {
            throw new IllegalArgumentException(address().getHostString()
                    + " is not a loopback address, and the database has no users: anyone who reached it could change it."
                    + " Add one with rasql user add, or listen on 127.0.0.1.");
        }
    }
}
