package io.tilefuse.ogc.wcs;

import io.tilefuse.api.Request;
import io.tilefuse.engine.Database;
import io.tilefuse.engine.statement.ForeignStatement;
import io.tilefuse.grammar.TextLimits;
import io.tilefuse.ogc.output.Product;
import io.tilefuse.ogc.output.RelatedParts;
import io.tilefuse.ogc.ows.OwsException;
import io.tilefuse.ogc.ows.OwsOperation;
import io.tilefuse.ogc.ows.OwsParameters;
import io.tilefuse.ogc.ows.OwsReply;
import io.tilefuse.ogc.ows.OwsRequest;
import io.tilefuse.ogc.wcps.WcpsQuery;
import io.tilefuse.views.ViewDocument;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs a query of WCPS. Fields that have numbers for names are its files, or texts that stand in for {@code $2} and so on. */
public record ProcessCoverages(Database database) implements OwsOperation {
    private static final Pattern PARAMETER = Pattern.compile("\\$(\\d{1,9})\\b");

    @Override
    public void answer(OwsRequest request, OwsReply reply) throws IOException {
        OwsParameters parameters = request.parameters();
        parameters.allowOnly(Stream.concat(
                        Stream.of("query", "q"), parameters.names().stream().filter(name -> name.matches("\\d+")))
                .toArray(String[]::new));
        if (parameters.get("q").isPresent() && parameters.get("query").isPresent()) {
            throw OwsException.invalidRequest("give either query or q, and not both");
        }
        String text = withTexts(parameters.get("q").orElseGet(() -> parameters.required("query")), parameters);
        List<String> fields = List.copyOf(request.files().keySet());
        Request running = request.statement(text)
                .withArguments(fields.stream().map(request.files()::get).toList());
        try (ForeignStatement statement = database.runner().open(running)) {
            WcpsQuery query = WcpsQuery.of(statement, text, fields);
            List<Product> results = query.results();
            Product answer = results.size() > 1
                    ? RelatedParts.of(results)
                    : results.isEmpty() ? Product.ofText("") : results.get(0);
            reply.document(new ViewDocument(query.version(), answer.mediaType(), answer.content()));
        }
    }

    /** The texts are parts of the query, from the same client, and not data. */
    private static String withTexts(String query, OwsParameters parameters) {
        StringBuilder whole = new StringBuilder();
        Matcher parameter = PARAMETER.matcher(query);
        while (parameter.find()) {
            parameter.appendReplacement(
                    whole,
                    Matcher.quoteReplacement(parameters.get(parameter.group(1)).orElse(parameter.group())));
            if (whole.length() > TextLimits.DEFAULT.characters()) {
                throw OwsException.invalidRequest(
                        "with its texts put in, the query has more than %,d characters",
                        TextLimits.DEFAULT.characters());
            }
        }
        return parameter.appendTail(whole).toString();
    }
}
