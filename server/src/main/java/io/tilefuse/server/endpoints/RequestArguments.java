package io.tilefuse.server.endpoints;

import io.tilefuse.api.Argument;
import io.tilefuse.api.Scalar;
import io.tilefuse.api.Upload;
import io.tilefuse.protocol.Protocol;
import io.tilefuse.server.http.Form;
import io.tilefuse.server.http.Json;
import io.tilefuse.server.http.Refusal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Finds what {@code $1}, {@code $2} and so on stand for. A value names its number, and files take the others in order. */
final class RequestArguments {
    /** A value that starts so says that its number takes a file after all, as an array with coordinates. */
    private static final String ARRAY = "array:";

    private RequestArguments() {}

    static List<Argument> of(Form form) {
        Deque<Upload> files = new ArrayDeque<>(files(form));
        long values = form.names().stream()
                .filter(name -> name.startsWith(Protocol.VALUE_PREFIX)
                        && !form.required(name).startsWith(ARRAY))
                .count();
        long count = files.size() + values;
        List<Argument> arguments = new ArrayList<>();
        for (int number = 1; number <= count; number++) {
            String name = Protocol.VALUE_PREFIX + number;
            Optional<String> value = form.get(name);
            if (value.isPresent() && !value.get().startsWith(ARRAY)) {
                arguments.add(Scalar.parse(value.get()));
            } else if (files.isEmpty()) {
                throw Refusal.badRequest("there is neither a value nor a file for " + name + ". Leave no number out.");
            } else {
                Upload file = files.remove();
                arguments.add(
                        value.map(text -> file.asLabelledArray(variables(text))).orElse(file));
            }
        }
        return arguments;
    }

    private static List<String> variables(String value) {
        String names = value.substring(ARRAY.length());
        return names.isEmpty()
                ? List.of()
                : Json.readNames(names, "what follows array: must be a JSON array of variables' names");
    }

    private static List<Upload> files(Form form) {
        List<Upload> files = form.uploads();
        List<String> domains = form.all(Protocol.FILE_DOMAIN);
        List<String> types = form.all(Protocol.FILE_TYPE);
        if (domains.size() != types.size()) {
            throw Refusal.badRequest("raw cells need both mdddomain and mddtype, such as [0:99,0:49] and GreyImage");
        }
        if (domains.size() > 1 && domains.size() != files.size()) {
            throw Refusal.badRequest("give mdddomain and mddtype once for all files, or once for each");
        }
        List<Upload> shaped = new ArrayList<>();
        for (Upload file : files) {
            int n = domains.size() == 1 ? 0 : shaped.size();
            boolean plain = domains.isEmpty()
                    || (domains.get(n).isEmpty() && types.get(n).isEmpty());
            shaped.add(plain ? file : file.asCells(domains.get(n), types.get(n)));
        }
        return shaped;
    }
}
