package io.tilefuse.server.endpoints;

import io.javalin.http.Header;
import io.tilefuse.protocol.Protocol;
import io.tilefuse.server.http.Exchange;
import io.tilefuse.server.http.Form;
import io.tilefuse.server.http.Refusal;
import io.tilefuse.server.http.Reply;
import io.tilefuse.server.users.Account;
import io.tilefuse.server.users.PasswordHash;
import io.tilefuse.server.users.Role;
import io.tilefuse.server.users.Users;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** What {@code rasql user} asks of a server that holds the database open. */
public final class UserEndpoints {
    private final Users users;

    public UserEndpoints(Users users) {
        this.users = users;
    }

    public void list(Exchange exchange) throws IOException {
        exchange.reply().header(Header.CONTENT_TYPE, Reply.PLAIN_TEXT);
        exchange.reply().write(users.listing().getBytes(StandardCharsets.UTF_8));
    }

    public void add(Exchange exchange) {
        Form form = exchange.form();
        change(() -> users.add(
                new Account(
                        form.required("name"),
                        Role.named(form.required("role")),
                        PasswordHash.of(form.required(Protocol.PASSWORD))),
                form.isOn("replace")));
    }

    public void remove(Exchange exchange) {
        change(() -> users.remove(exchange.context().pathParam("name")));
    }

    private static void change(Runnable change) {
        try {
            change.run();
        } catch (IllegalArgumentException mistake) {
            throw Refusal.badRequest(String.valueOf(mistake.getMessage()));
        }
    }
}
