package io.tilefuse.remote;

import io.tilefuse.api.ErrorCode;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What AWS's variables and files say, where a variable counts for more. Nothing else is asked: no program, no service
 * of tokens, and no instance's metadata.
 *
 * @param endpoint of a server other than AWS's, with no final slash
 * @param keys absent if requests go unsigned
 */
record AwsSettings(String region, Optional<String> endpoint, Optional<AwsKeys> keys) {
    private static final Pattern ENDPOINT =
            Pattern.compile("(?i)(https?://(?:[a-z0-9][a-z0-9._-]*|\\[[0-9a-f:]+])(?::\\d{1,5})?)((?:/[\\w.~-]+)*)/*");

    /** The settings of a profile whose keys must be fetched. */
    private static final List<String> INDIRECT =
            List.of("role_arn", "sso_session", "sso_start_url", "credential_process", "login_session");

    static AwsSettings read(Map<String, String> environment) {
        Path home = Path.of(first(environment, "HOME").orElse(System.getProperty("user.home")));
        Map<String, Map<String, String>> config = file(environment, "AWS_CONFIG_FILE", home, "config");
        Map<String, Map<String, String>> credentials =
                file(environment, "AWS_SHARED_CREDENTIALS_FILE", home, "credentials");
        String name = first(environment, "AWS_PROFILE", "AWS_DEFAULT_PROFILE").orElse("default");
        List<Map<String, String>> sections = Stream.of(
                        name.equals("default") ? config.get(name) : null,
                        config.get("profile " + name),
                        credentials.get(name))
                .filter(Objects::nonNull)
                .toList();
        if (sections.isEmpty() && !name.equals("default")) {
            throw ErrorCode.CONVERSION_FAILED
                    .error("there is no AWS profile named %s", name)
                    .advise("Correct AWS_PROFILE, or add the profile to ~/.aws/config.");
        }
        Map<String, String> profile = new HashMap<>();
        sections.forEach(profile::putAll);

        String region = first(environment, "AWS_REGION", "AWS_DEFAULT_REGION")
                .or(() -> first(profile, "region"))
                .orElse("us-east-1");
        if (!isRegion(region)) {
            throw ErrorCode.CONVERSION_FAILED.error("the AWS region is not a name such as eu-west-1");
        }
        Map<String, String> services = config.getOrDefault("services " + profile.get("services"), Map.of());
        Optional<String> endpoint = first(environment, "AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL")
                .or(() -> first(services, "s3.endpoint_url"))
                .or(() -> first(profile, "s3.endpoint_url", "endpoint_url"));
        return new AwsSettings(region, endpoint.map(AwsSettings::endpoint), keys(environment, name, profile));
    }

    static boolean isRegion(String text) {
        return text.matches("[A-Za-z0-9-]{1,63}");
    }

    private static Map<String, Map<String, String>> file(
            Map<String, String> environment, String variable, Path home, String name) {
        return AwsFile.read(first(environment, variable)
                .map(path -> path.startsWith("~/") ? home.resolve(path.substring(2)) : Path.of(path))
                .orElse(home.resolve(".aws").resolve(name)));
    }

    /** The usual port is left out, as it is in the header that is signed. */
    private static String endpoint(String text) {
        Matcher parts = ENDPOINT.matcher(text);
        if (!parts.matches()) {
            throw ErrorCode.CONVERSION_FAILED.error(
                    "the endpoint of S3 is not a URL such as https://s3.example.org:9000");
        }
        return parts.group(1).toLowerCase(Locale.ROOT).replaceFirst("^(http:.*):80$|^(https:.*):443$", "$1$2")
                + parts.group(2);
    }

    private static Optional<AwsKeys> keys(Map<String, String> environment, String name, Map<String, String> profile) {
        if (environment.getOrDefault("AWS_NO_SIGN_REQUEST", "").matches("(?i)yes|true|on|1")) {
            return Optional.empty();
        }
        Optional<AwsKeys> given =
                keysIn(environment, "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN");
        if (given.isEmpty() && INDIRECT.stream().anyMatch(profile::containsKey)) {
            throw ErrorCode.NOT_SUPPORTED
                    .error("the AWS profile %s gets its keys from a role, a sign-on or a program", name)
                    .advise(
                            "Put them in the environment, with eval \"$(aws configure export-credentials --format env)\"."
                                    + " For a public bucket, set AWS_NO_SIGN_REQUEST=YES.");
        }
        return given.or(() -> keysIn(profile, "aws_access_key_id", "aws_secret_access_key", "aws_session_token"));
    }

    private static Optional<AwsKeys> keysIn(Map<String, String> settings, String id, String secret, String token) {
        if (first(settings, id).isPresent() != first(settings, secret).isPresent()) {
            throw ErrorCode.CONVERSION_FAILED.error("of %s and %s only one is set", id, secret);
        }
        for (String name : List.of(id, secret, token)) {
            // The JDK would refuse such a header with an error that quotes it.
            if (!first(settings, name).orElse("").matches("[ -~]*")) {
                throw ErrorCode.CONVERSION_FAILED.error("%s has a character that no key has", name);
            }
        }
        return first(settings, id)
                .map(key -> new AwsKeys(
                        key,
                        first(settings, secret).orElseThrow(),
                        first(settings, token).orElse("")));
    }

    private static Optional<String> first(Map<String, String> settings, String... names) {
        return Stream.of(names)
                .map(name -> settings.getOrDefault(name, "").strip())
                .filter(value -> !value.isEmpty())
                .findFirst();
    }
}
