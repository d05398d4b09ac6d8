package io.tilefuse.server.users;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.text.Normalizer;
import java.util.Base64;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/**
 * A password as it is stored: salted, and slow to test. It states its own cost, so the cost of new ones can be raised.
 *
 * @param salt in Base64
 * @param key in Base64
 */
public record PasswordHash(int iterations, String salt, String key) {
    private static final String SCHEME = "pbkdf2-sha512";
    private static final int ITERATIONS = 220_000;
    private static final int SALT_BYTES = 16;
    private static final int KEY_BITS = 256;

    /** Matches no password, and takes as long as any other to say so. */
    public static final PasswordHash DECOY = new PasswordHash(ITERATIONS, newSalt(), "");

    /** Refuses an empty or absurdly long password with an {@link IllegalArgumentException}. */
    public static PasswordHash of(String password) {
        return of(password, ITERATIONS);
    }

    public static PasswordHash of(String password, int iterations) {
        if (password.isEmpty() || password.length() > 1024) {
            throw new IllegalArgumentException("a password has from 1 to 1,024 characters");
        }
        String salt = newSalt();
        return new PasswordHash(
                iterations, salt, Base64.getEncoder().encodeToString(derive(password, salt, iterations)));
    }

    static PasswordHash parse(String text) {
        String[] fields = text.split(":", -1);
        if (fields.length != 4 || !fields[0].equals(SCHEME)) {
            throw new IllegalStateException("a password is stored in a form that this version does not know");
        }
        return new PasswordHash(Integer.parseInt(fields[1]), fields[2], fields[3]);
    }

    String format() {
        return String.join(":", SCHEME, Integer.toString(iterations), salt, key);
    }

    public boolean matches(String password) {
        return MessageDigest.isEqual(
                derive(password, salt, iterations), Base64.getDecoder().decode(key));
    }

    /** Keyboards differ in whether an accent is a character of its own. */
    public static String composed(String password) {
        return Normalizer.normalize(password, Normalizer.Form.NFC);
    }

    private static String newSalt() {
        byte[] salt = new byte[SALT_BYTES];
        new SecureRandom().nextBytes(salt);
        return Base64.getEncoder().encodeToString(salt);
    }

    private static byte[] derive(String password, String salt, int iterations) {
        char[] composed = composed(password).toCharArray();
        try {
            return SecretKeyFactory.getInstance("PBKDF2WithHmacSHA512")
                    .generateSecret(new PBEKeySpec(composed, Base64.getDecoder().decode(salt), iterations, KEY_BITS))
                    .getEncoded();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
