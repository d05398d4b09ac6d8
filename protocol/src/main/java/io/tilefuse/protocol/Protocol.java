package io.tilefuse.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.HexFormat;

/** The names on which the server and its clients agree. {@code docs/http.md} says what each means. */
public final class Protocol {
    public static final int DEFAULT_PORT = 7001;
    public static final String HEALTH_PATH = "/health";
    public static final String BACKUP_PATH = "/backup";
    public static final String CHECK_PATH = "/check";
    public static final String QUERY_PATH = "/rasdaman/rasql";
    public static final String QUERIES_PATH = "/queries";
    public static final String USERS_PATH = "/users";

    public static final String QUERY = "query";
    public static final String FILE = "file";
    public static final String FILE_DOMAIN = "mdddomain";
    public static final String FILE_TYPE = "mddtype";
    public static final String ENGINE = "engine";
    public static final String REUSE = "reuse";
    public static final String FORMATTED = "formatted";
    public static final String EXPORT = "export";
    public static final String EXPORT_OPTIONS = "options";
    public static final String OUTLINE = "outline";
    public static final String WINDOW = "window";
    public static final String WINDOW_BAND = "band";
    public static final String WINDOW_VERSION = "version";
    public static final String READ_ONLY = "readonly";
    public static final String TRANSACTION = "transaction";
    public static final String ID = "id";
    public static final String TIMEOUT = "timeout";
    public static final String USER_NAME = "username";
    public static final String PASSWORD = "password";

    /** With a number after it, the name of a parameter that holds a value. */
    public static final String VALUE_PREFIX = "$";

    public static final String COLLECTIONS_PATH = "/collections";
    public static final String FILES_PATH = "/files";
    public static final String IMPORT_PATH = "/import";

    public static final String COLLECTION = "collection";
    public static final String VARIABLE = "variable";
    public static final String PATTERN = "pattern";
    public static final String TILING = "tiling";
    public static final String RAW = "raw";
    public static final String REPLACE = "replace";
    public static final String DRY_RUN = "dryrun";
    public static final String PATHS = "paths";
    public static final String PATH = "path";
    public static final String LINK = "link";

    /** With this the owner reads any file, and relative names start at the folder that it names. */
    public static final String WORKING_FOLDER = "workingfolder";

    public static final String ZIPPED = "zipped";

    public static final String MULTIPART = "multipart/related";
    public static final String STATEMENT_HEADER = "X-Rasql-Statement";
    public static final String COUNT_HEADER = "X-Rasql-Count";
    public static final String CHANGED_HEADER = "X-Rasql-Changed";
    public static final String SUMMARY_HEADER = "X-Rasql-Summary";
    public static final String KIND_HEADER = "X-Rasql-Kind";
    public static final String CELL_TYPE_HEADER = "X-Rasql-Cell-Type";
    public static final String DOMAIN_HEADER = "X-Rasql-Domain";
    public static final String NODATA_HEADER = "X-Rasql-Nodata";
    public static final String SCHEMA_HEADER = "X-Rasql-Schema";
    public static final String EXTENSION_HEADER = "X-Rasql-Extension";
    public static final String CELL_HEADER = "X-Rasql-Cell";
    public static final String TRANSACTION_HEADER = "X-Rasql-Transaction";
    public static final String ID_HEADER = "X-Rasql-Id";
    public static final String ERROR_HEADER = "X-Rasql-Error";

    private Protocol() {}

    /** Text as a header's value. A quoted field name may hold anything, so all but printable ASCII is %-encoded. */
    public static String escape(String text) {
        StringBuilder value = new StringBuilder();
        for (byte each : text.getBytes(UTF_8)) {
            if (each >= ' ' && each <= '~' && each != '%') {
                value.append((char) each);
            } else {
                value.append('%').append(HexFormat.of().withUpperCase().toHexDigits(each));
            }
        }
        return value.toString();
    }

    /** The text that a header's value stands for. */
    public static String unescape(String value) {
        return URLDecoder.decode(value.replace("+", "%2B"), UTF_8);
    }
}
