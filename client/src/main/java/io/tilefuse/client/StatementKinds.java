package io.tilefuse.client;

import java.util.regex.Pattern;

/** What a client must know of a statement before it is run. The first word tells, so this needs no parser. */
public final class StatementKinds {
    private static final String BLANKS = "(?:\\s++|(?:--|//)[^\\r\\n]*+)*+";
    private static final Pattern OPENS = Pattern.compile(BLANKS + "begin\\b", Pattern.CASE_INSENSITIVE);
    private static final Pattern ENDS = Pattern.compile(BLANKS + "(?:commit|rollback)\\b", Pattern.CASE_INSENSITIVE);

    private StatementKinds() {}

    public static boolean endsTransaction(String text) {
        return ENDS.matcher(text).lookingAt();
    }

    public static boolean opensOrEndsTransaction(String text) {
        return OPENS.matcher(text).lookingAt() || endsTransaction(text);
    }
}
