package io.tilefuse.binder.contract;

import io.tilefuse.api.RasqlException;
import io.tilefuse.grammar.syntax.Statement;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An array of a view: its query, and one combination of that query's arrays. Many views may stand on one, and then
 * share this object. So it is equal only to itself, and whatever walks through views must visit it once.
 */
public final class ViewBinding implements FromArray {
    private final String name;
    private final Statement.Select query;
    private final Map<String, FromArray> variables;
    private final String version;
    private @Nullable ViewBinding forMaps;

    public ViewBinding(String name, Statement.Select query, Map<String, FromArray> variables, String version) {
        this.name = name;
        this.query = query;
        this.variables = variables;
        this.version = version;
    }

    /** A mistake in the query of a view, as its reader is told of it. */
    public static RasqlException within(String view, RasqlException mistake) {
        return mistake.about("in the view " + view);
    }

    public String name() {
        return name;
    }

    public Statement.Select query() {
        return query;
    }

    public Map<String, FromArray> variables() {
        return variables;
    }

    @Override
    public String version() {
        return version;
    }

    @Override
    public ViewBinding forMaps() {
        if (forMaps == null) {
            Map<String, FromArray> sampled = new HashMap<>(variables);
            sampled.replaceAll((variable, array) -> array.forMaps());
            forMaps = new ViewBinding(name, query, sampled, version);
        }
        return forMaps;
    }
}
