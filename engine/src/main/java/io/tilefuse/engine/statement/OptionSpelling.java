package io.tilefuse.engine.statement;

import io.tilefuse.api.RasqlException;
import java.util.regex.Pattern;

/** Messages about files name the options of an import, which a query spells in another way. */
final class OptionSpelling {
    private static final Pattern OPTION =
            Pattern.compile("(?<![\\w/.-])--(overlap(?= takes)|variable|like|crs|step|method)\\b");

    private OptionSpelling() {}

    static RasqlException forQuery(RasqlException mistake) {
        if (!OPTION.matcher(mistake.problem() + " " + mistake.advice()).find()) {
            return mistake;
        }
        return mistake.reworded(text -> OPTION.matcher(text)
                .replaceAll(option -> option.group(1).equals("variable") ? "variable(...) in files(...)" : "$1(...)"));
    }
}
