package io.tilefuse.server.users;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import io.tilefuse.server.http.Refusal;
import java.net.InetAddress;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Tests passwords: slowly the first time, as their hashes demand, and then in a microsecond.
 *
 * <p>Clients send their password with every request. So once one has proved right, a quick digest of it is kept in
 * memory for as long as the account stays the same. Slow tests run one at a time: guessing then costs the server one
 * core at most, and of many clients that start together only the first pays.
 */
public final class Logins {
    /** The most requests that wait for a slow test. Each holds a thread. */
    public static final int MOST_WAITING = 256;

    private static final int PATIENCE_SECONDS = 20;

    private final Users users;
    private final FailedLogins failures;
    private final Map<String, Proof> proofs = new ConcurrentHashMap<>();
    private final ReentrantLock slowTest = new ReentrantLock(true);

    private record Proof(Account account, String digest) {}

    public Logins(Users users, FailedLogins failures) {
        this.users = users;
        this.failures = failures;
    }

    Account verify(String name, String password, InetAddress client) {
        // Before any test, or a right guess would still stand out.
        failures.requireFewFor(name, client);
        Optional<Account> account = users.find(name);
        Optional<Boolean> known = account.flatMap(found -> recall(found, password));
        if (!known.orElseGet(() -> testSlowly(name, account, password, client))) {
            failures.count(name, client);
            throw unauthorized("the user's name or the password is wrong");
        }
        return account.orElseThrow();
    }

    static Refusal unauthorized(String reason) {
        return new Refusal(HttpStatus.UNAUTHORIZED, reason)
                .with(Header.WWW_AUTHENTICATE, "Basic realm=\"Tilefuse\", charset=\"UTF-8\"");
    }

    private Optional<Boolean> recall(Account account, String password) {
        return Optional.ofNullable(proofs.get(account.name()))
                .filter(proof -> proof.account().equals(account))
                .map(proof -> proof.digest().equals(digest(account, password)));
    }

    private boolean testSlowly(String name, Optional<Account> account, String password, InetAddress client) {
        takeTurn();
        try {
            failures.requireFewFor(name, client);
            Optional<Boolean> known = account.flatMap(found -> recall(found, password));
            if (known.isPresent()) {
                return known.get();
            }
            failures.requireFewFrom(client);
            boolean right =
                    account.map(Account::password).orElse(PasswordHash.DECOY).matches(password);
            if (right) {
                proofs.put(name, new Proof(account.orElseThrow(), digest(account.orElseThrow(), password)));
            }
            return right;
        } finally {
            slowTest.unlock();
        }
    }

    private void takeTurn() {
        try {
            if (slowTest.getQueueLength() < MOST_WAITING && slowTest.tryLock(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw Refusal.busy("too many clients are logging in");
    }

    /** The salt is secret, so the time that a comparison of digests takes tells a client nothing. */
    private static String digest(Account account, String password) {
        try {
            byte[] salted = (account.password().salt() + PasswordHash.composed(password)).getBytes(UTF_8);
            return Base64.getEncoder()
                    .encodeToString(MessageDigest.getInstance("SHA-256").digest(salted));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
