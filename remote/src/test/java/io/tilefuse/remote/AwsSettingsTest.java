package io.tilefuse.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing here sends a request. */
class AwsSettingsTest {
    private static final String CONFIG = """
            [default]
            region = eu-west-1 # Ireland
            ; another server
            [profile  lab]
            services = own
            aws_access_key_id = overridden
            [services own]
            sts =
              endpoint_url = http://127.0.0.1:1
            s3 =
              endpoint_url = HTTP://127.0.0.1:80/
            [profile role]
            role_arn = arn:aws:iam::1:role/reader
            credential_source = Ec2InstanceMetadata
            """;
    private static final String CREDENTIALS = """
            [lab]
            AWS_ACCESS_KEY_ID=id
            aws_secret_access_key = a+b/c#d=
            aws_session_token = token
            """;

    @TempDir
    Path home;

    private AwsSettings read(String... variables) {
        Map<String, String> environment = new HashMap<>(Map.of("HOME", home.toString()));
        for (int n = 0; n < variables.length; n += 2) {
            environment.put(variables[n], variables[n + 1]);
        }
        return AwsSettings.read(environment);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE"})
    void profilesAreReadAndVariablesCountForMore(String encoding) throws IOException {
        Path folder = Files.createDirectory(home.resolve(".aws"));
        Files.writeString(folder.resolve("config"), CONFIG);
        Files.writeString(
                folder.resolve("credentials"),
                "\ufeff" + CREDENTIALS.replace("\n", " \r\n"),
                Charset.forName(encoding));

        assertThat(read()).isEqualTo(new AwsSettings("eu-west-1", Optional.empty(), Optional.empty()));
        assertThat(read("AWS_PROFILE", "lab"))
                .isEqualTo(new AwsSettings(
                        "us-east-1",
                        Optional.of("http://127.0.0.1"),
                        Optional.of(new AwsKeys("id", "a+b/c#d=", "token"))));
        assertThat(read("AWS_PROFILE", "lab", "AWS_ACCESS_KEY_ID", "i", "AWS_SECRET_ACCESS_KEY", "s")
                        .keys())
                .contains(new AwsKeys("i", "s", ""));
        assertThat(read("AWS_PROFILE", "lab", "AWS_NO_SIGN_REQUEST", "YES").keys())
                .isEmpty();
        assertThatThrownBy(() -> read("AWS_PROFILE", "role")).hasMessageContaining("export-credentials");
    }

    @Test
    void mistakesAreNamedWithoutTheKeys() throws IOException {
        Path file = Files.writeString(home.resolve("keys"), "[default]\nhush\n");
        assertThatThrownBy(() -> read("AWS_SHARED_CREDENTIALS_FILE", file.toString()))
                .hasMessageContaining("line 2")
                .hasMessageNotContaining("hush");
        assertThatThrownBy(() -> read("AWS_ACCESS_KEY_ID", "hush\nx", "AWS_SECRET_ACCESS_KEY", "s"))
                .hasMessageContaining("AWS_ACCESS_KEY_ID")
                .hasMessageNotContaining("hush");
        assertThatThrownBy(() -> read("AWS_SECRET_ACCESS_KEY", "hush")).hasMessageContaining("only one");
        assertThatThrownBy(() -> read("AWS_PROFILE", "none")).hasMessageContaining("no AWS profile named none");
        assertThatThrownBy(() -> read("AWS_REGION", "x/y")).hasMessageContaining("region");
    }

    @Test
    void bucketsOfAwsAreHostsUnlessTheyHaveDots() {
        assertThat(Bucket.url(read(), "scenes", "eu-west-1", "a b/c+d", ""))
                .hasToString("https://scenes.s3.eu-west-1.amazonaws.com/a%20b/c%2Bd");
        assertThat(Bucket.url(read(), "a.b", "cn-north-1", "", "list-type=2"))
                .hasToString("https://s3.cn-north-1.amazonaws.com.cn/a.b/?list-type=2");
    }

    /** The expected one is that of the AWS SDK for Java 2.59.7. */
    @Test
    void theSignatureIsThatOfTheSdk() {
        URI url = URI.create("http://127.0.0.1:9000/b/a%20b%2Bc.tif?list-type=2&prefix=a%2Fb%20");
        assertThat(new AwsKeys("key", "secret", "").sign(url, "eu-west-1", Instant.parse("2024-05-06T07:08:09Z")))
                .containsEntry(
                        "Authorization",
                        "AWS4-HMAC-SHA256 Credential=key/20240506/eu-west-1/s3/aws4_request,"
                                + " SignedHeaders=host;x-amz-content-sha256;x-amz-date,"
                                + " Signature=a1d95fdfa9c6af1af25b9a63ae0783800faf3f82144ae7372992a5689937ffdf");
    }
}
