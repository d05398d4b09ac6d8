package io.tilefuse.jdbc;

import io.tilefuse.api.Engine;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.Request;
import io.tilefuse.client.Login;
import io.tilefuse.protocol.Protocol;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A connection's URL and options. A mistake in them is an {@link IllegalArgumentException} that is fit for users. */
final class Address {
    static final String PREFIX = "jdbc:tilefuse:";

    enum Option {
        USER("user", "The user's name"),
        PASSWORD("password", "The user's password"),
        SSL("ssl", "With true, the connection uses TLS"),
        CACERT("cacert", "A PEM file with the certificates to trust. It implies ssl"),
        ENGINE("engine", "auto, interpreter, source or bytecode"),
        REUSE("reuse", "With off, statements bypass the cache of results"),
        DATA_DIR("dataDir", "Embedded only: the folder whose files statements may read");

        final String key;
        final String meaning;

        Option(String key, String meaning) {
            this.key = key;
            this.meaning = meaning;
        }
    }

    private final String place;
    private final Map<Option, String> options = new EnumMap<>(Option.class);

    /** For a database in PostgreSQL, the URL's options that are not Tilefuse's own, as they were written. */
    private final List<String> passedOn = new ArrayList<>();

    private Address(String place) {
        this.place = place;
    }

    /** Properties win over the URL. Unknown ones are ignored, since tools add their own; in a URL they are misspellings. */
    static Address of(String url, Properties given) {
        if (!url.startsWith(PREFIX)) {
            throw badUrl();
        }
        String[] halves = url.substring(PREFIX.length()).split("\\?", 2);
        Address address = new Address(halves[0]);
        Stream.of(halves).skip(1).flatMap(Pattern.compile("&")::splitAsStream).forEach(address::read);
        for (Option option : Option.values()) {
            String value =
                    given.get(option.key) instanceof Boolean flag ? flag.toString() : given.getProperty(option.key, "");
            if (!value.isEmpty()) {
                address.options.put(option, value);
            }
        }
        return address;
    }

    private void read(String pair) {
        String[] halves = pair.split("=", 2);
        if (isInPostgres()
                && !halves[0].equalsIgnoreCase(Option.ENGINE.key)
                && !halves[0].equalsIgnoreCase(Option.DATA_DIR.key)) {
            passedOn.add(pair);
            return;
        }
        Option option = Stream.of(Option.values())
                .filter(known -> known.key.equalsIgnoreCase(halves[0]) && halves.length == 2)
                .findFirst()
                .orElseThrow(
                        () -> new IllegalArgumentException("the URL's options are written name=value, with the names "
                                + Stream.of(Option.values())
                                        .map(known -> known.key)
                                        .collect(Collectors.joining(", "))));
        options.put(option, Protocol.unescape(halves[1]));
    }

    private static IllegalArgumentException badUrl() {
        return new IllegalArgumentException(
                "write the URL as jdbc:tilefuse://host:port, as jdbc:tilefuse:folder, or as jdbc:tilefuse:jdbc:postgresql://host:port/database");
    }

    /** The URL without its options, which may hold a password. */
    String url() {
        return PREFIX + place;
    }

    Optional<String> get(Option option) {
        return Optional.ofNullable(options.get(option));
    }

    /** The request with the options that hold for every statement. */
    Request configure(Request request) {
        Request configured = request.withEngine(
                        get(Option.ENGINE).map(Engine::named).orElse(Engine.AUTO))
                .withReuse(reuses());
        return get(Option.DATA_DIR)
                .map(Path::of)
                .map(FileAccess::within)
                .map(configured::withFileAccess)
                .orElse(configured);
    }

    /** Whether the URL names no database, so that there are only files to query. */
    boolean isFilesAlone() {
        return place.isEmpty();
    }

    boolean isInPostgres() {
        return place.startsWith("jdbc:postgresql:");
    }

    /** The URL for PostgreSQL's driver, which takes the last of two options with one name. */
    String postgresUrl() {
        Stream<String> login = Stream.of(Option.USER, Option.PASSWORD)
                .flatMap(option ->
                        get(option)
                                .map(value -> option.key + "=" + URLEncoder.encode(value, StandardCharsets.UTF_8))
                                .stream());
        return Stream.concat(passedOn.stream(), login).collect(Collectors.joining("&", place + "?", ""));
    }

    private boolean reuses() {
        String reuse = get(Option.REUSE).orElse("on").toLowerCase(Locale.ROOT);
        if (!reuse.equals("on") && !reuse.equals("off")) {
            throw new IllegalArgumentException("the option reuse must be on or off");
        }
        return reuse.equals("on");
    }

    Optional<Path> folder() {
        if (place.startsWith("jdbc:")) {
            throw badUrl();
        }
        return place.startsWith("//") ? Optional.empty() : Optional.of(Path.of(place));
    }

    Login login() {
        Matcher server =
                Pattern.compile("//(\\[[^]]+]|[^:/@]+)(?::(\\d{1,5}))?/?").matcher(place);
        if (!server.matches()) {
            throw badUrl();
        }
        int port = server.group(2) == null ? Protocol.DEFAULT_PORT : Integer.parseInt(server.group(2));
        boolean secure = isSecure();
        Login anyone = Login.to(server.group(1), port).withTls(secure);
        Login login = get(Option.USER)
                .map(user -> anyone.withUser(user, get(Option.PASSWORD).orElse("")))
                .orElse(anyone);
        return get(Option.CACERT).map(Path::of).map(login::withCertificates).orElse(login);
    }

    private boolean isSecure() {
        String ssl = get(Option.SSL).orElse("false").toLowerCase(Locale.ROOT);
        if (!ssl.equals("true") && !ssl.equals("false")) {
            throw new IllegalArgumentException("the option ssl must be true or false");
        }
        return ssl.equals("true") || get(Option.CACERT).isPresent();
    }
}
