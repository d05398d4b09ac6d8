package io.tilefuse.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.engine.Settings;
import io.tilefuse.protocol.ServerFile;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest {
    private static final String PASSWORD = "changeit";

    @TempDir
    static Path folder;

    private static Path storeFile;
    private static KeyStore store;

    @BeforeAll
    static void makeCertificate() throws Exception {
        storeFile = folder.resolve("store.p12");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-keystore",
                storeFile.toString(),
                "-storepass",
                PASSWORD));
        Collections.addAll(
                command,
                "-J-XX:TieredStopAtLevel=1 -genkeypair -alias own -keyalg EC -dname CN=test -ext san=dns:localhost,ip:127.0.0.1"
                        .split(" "));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        store = KeyStore.getInstance(storeFile.toFile(), PASSWORD.toCharArray());
    }

    @Test
    void clientsGetHttpsAndLocalCommandsASocketOfTheirOwn() throws Exception {
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext trusting = SSLContext.getInstance("TLS");
        trusting.init(null, trust.getTrustManagers(), null);
        HttpClient client = HttpClient.newBuilder().sslContext(trusting).build();
        ServerSettings settings = ServerSettings.defaults().withTls(Tls.fromKeyStore(storeFile, PASSWORD));
        try (RunningServer own = new RunningServer(folder, Settings.defaults(), settings)) {
            own.server.announceIn(folder);
            List<URI> sockets = List.of(
                    own.server.url(), ServerFile.read(folder).orElseThrow().url());
            assertThat(sockets).map(URI::getScheme).containsExactly("https", "http");
            for (URI socket : sockets) {
                HttpRequest request = HttpRequest.newBuilder(socket.resolve("/rasdaman/rasql?query=select+7"))
                        .build();
                assertThat(client.send(request, HttpResponse.BodyHandlers.ofString())
                                .body())
                        .isEqualTo("7\n");
            }
        }
    }

    @Test
    void onePemFileMayHoldBothHoweverItWasSaved() throws Exception {
        Path both = write("\ufeffBag Attributes\r\n" + ownKey() + certificate());
        assertThat(Tls.fromPem(both, both)).isNotNull();
    }

    @Test
    void filesThatWouldFailEveryHandshakeAreRefusedAtOnce() throws Exception {
        Path certificate = write(certificate());
        Path strangeKey = write(pem(
                "PRIVATE KEY",
                KeyPairGenerator.getInstance("EC")
                        .generateKeyPair()
                        .getPrivate()
                        .getEncoded()));
        assertThatThrownBy(() -> Tls.fromPem(certificate, strangeKey)).hasMessageContaining("is not the one");
        assertThatThrownBy(() -> Tls.fromPem(write(ownKey()), certificate))
                .hasMessageContaining("no line BEGIN CERTIFICATE");
        assertThatThrownBy(() -> Tls.fromPem(certificate, write(pem("ENCRYPTED PRIVATE KEY", new byte[9]))))
                .hasMessageContaining("openssl pkey");
        assertThatThrownBy(() -> Tls.fromKeyStore(storeFile, "wrong")).hasMessageContaining("password");
    }

    private static String certificate() throws GeneralSecurityException {
        return pem("CERTIFICATE", store.getCertificate("own").getEncoded());
    }

    private static String ownKey() throws GeneralSecurityException {
        return pem("PRIVATE KEY", store.getKey("own", PASSWORD.toCharArray()).getEncoded());
    }

    private static String pem(String label, byte[] content) {
        return "-----BEGIN %1$s-----\r\n%2$s\r\n-----END %1$s-----\r\n"
                .formatted(label, Base64.getMimeEncoder().encodeToString(content));
    }

    private static Path write(String text) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "", ".pem"), text);
    }
}
