package io.tilefuse.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/**
 * Reads a server's certificate and key. What would only fail at the first handshake fails here, as an {@link
 * IllegalArgumentException} with a message fit for users.
 */
public final class Tls {
    private static final Pattern PEM_BLOCK = Pattern.compile("-----BEGIN ([A-Z ]+)-----([^-]*)-----END \\1-----");
    private static final Map<String, String> SIGNATURES =
            Map.of("RSA", "SHA256withRSA", "EC", "SHA256withECDSA", "EdDSA", "EdDSA");

    private Tls() {}

    /**
     * Reads both from PEM files.
     *
     * @param certificates the server's own first, and then those that vouch for it
     * @param key unencrypted PKCS #8. It may be the same file.
     */
    public static SSLContext fromPem(Path certificates, Path key) throws IOException {
        try {
            List<Certificate> chain = new ArrayList<>();
            for (byte[] block : blocks(certificates, "CERTIFICATE")) {
                chain.add(CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(block)));
            }
            if (chain.isEmpty()) {
                throw new IllegalArgumentException(certificates + " has no line BEGIN CERTIFICATE");
            }
            KeyStore store = KeyStore.getInstance("JKS");
            store.load(null, null);
            store.setKeyEntry(
                    "server",
                    privateKey(key, chain.get(0).getPublicKey()),
                    new char[0],
                    chain.toArray(Certificate[]::new));
            return context(store, new char[0]);
        } catch (GeneralSecurityException e) {
            throw new IllegalArgumentException(
                    "cannot use the certificate in " + certificates + ": " + e.getMessage(), e);
        }
    }

    /** A PKCS #12 or JKS file, whose key has the store's password. */
    public static SSLContext fromKeyStore(Path file, String password) throws IOException {
        try {
            KeyStore store = KeyStore.getInstance(file.toFile(), password.toCharArray());
            for (String alias : Collections.list(store.aliases())) {
                if (store.isKeyEntry(alias)) {
                    return context(store, password.toCharArray());
                }
            }
            throw new IllegalArgumentException(file + " holds no private key");
        } catch (GeneralSecurityException e) {
            throw new IllegalArgumentException("cannot use the key store " + file + ": " + e.getMessage(), e);
        }
    }

    private static PrivateKey privateKey(Path file, PublicKey certified) throws IOException, GeneralSecurityException {
        List<byte[]> blocks = blocks(file, "PRIVATE KEY");
        if (blocks.isEmpty()) {
            throw new IllegalArgumentException(
                    file + " has no line BEGIN PRIVATE KEY. An encrypted or older kind of key"
                            + " is converted by: openssl pkey -in OLD -out NEW");
        }
        String mismatch = "the key in " + file + " is not the one that the first certificate is for";
        try {
            PrivateKey key = KeyFactory.getInstance(certified.getAlgorithm())
                    .generatePrivate(new PKCS8EncodedKeySpec(blocks.get(0)));
            if (!isPair(key, certified)) {
                throw new IllegalArgumentException(mismatch);
            }
            return key;
        } catch (InvalidKeySpecException | java.security.SignatureException e) {
            throw new IllegalArgumentException(mismatch, e);
        }
    }

    private static boolean isPair(PrivateKey key, PublicKey certified) throws GeneralSecurityException {
        Signature signature = Signature.getInstance(SIGNATURES.getOrDefault(key.getAlgorithm(), key.getAlgorithm()));
        byte[] message = certified.getEncoded(); // Any will do but an empty one, which Java 17's EdDSA never verifies.
        signature.initSign(key);
        signature.update(message);
        byte[] signed = signature.sign();
        signature.initVerify(certified);
        signature.update(message);
        return signature.verify(signed);
    }

    private static List<byte[]> blocks(Path file, String label) throws IOException {
        return PEM_BLOCK
                .matcher(Files.readString(file, ISO_8859_1))
                .results()
                .filter(block -> block.group(1).equals(label))
                .map(block -> Base64.getMimeDecoder().decode(block.group(2)))
                .toList();
    }

    private static SSLContext context(KeyStore store, char[] password) throws GeneralSecurityException {
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, password);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);
        return context;
    }
}
