package io.tilefuse.ogc.ows;

import io.tilefuse.api.Request;
import io.tilefuse.api.Upload;
import io.tilefuse.api.support.Internal;
import java.util.Map;
import java.util.function.Function;

/**
 * A request that the server has let in.
 *
 * @param parameters without the server's own, such as {@code password} and {@code timeout}
 * @param files those of a multipart form, by the names of their fields
 * @param root the URL by which the client reaches the server, with no slash at its end
 * @param statements see {@link #statement}
 */
@Internal
public record OwsRequest(
        OwsParameters parameters, Map<String, Upload> files, String root, Function<String, Request> statements) {
    /** Where the services answer. */
    public static final String PATH = "/rasdaman/ows";

    /** Where styles are changed. It goes on with {@code add}, {@code update} or {@code remove}. */
    public static final String STYLE_PATH = "/rasdaman/admin/layer/style/";

    /**
     * How to run a syntax tree for this request: read-only, with its user's files, time limit and cancellation.
     *
     * @param text what the work is listed and logged as, and what places in the tree refer to
     */
    public Request statement(String text) {
        return statements.apply(text);
    }

    public OwsRequest with(OwsParameters others) {
        return new OwsRequest(others, files, root, statements);
    }

    /** The URL to which clients are to send further requests. */
    public String address() {
        return root + PATH;
    }
}
