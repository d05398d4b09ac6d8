package io.tilefuse.ogc.wcs;

import io.tilefuse.engine.Database;
import io.tilefuse.engine.statement.ForeignStatement;
import io.tilefuse.grammar.syntax.SyntaxTrees;
import io.tilefuse.ogc.coverage.Coverages;
import io.tilefuse.ogc.coverage.GridCoverage;
import io.tilefuse.ogc.gml.CisVersion;
import io.tilefuse.ogc.gml.GmlDocuments;
import io.tilefuse.ogc.output.Products;
import io.tilefuse.ogc.ows.OwsException;
import io.tilefuse.ogc.ows.OwsOperation;
import io.tilefuse.ogc.ows.OwsParameters;
import io.tilefuse.ogc.ows.OwsReply;
import io.tilefuse.ogc.ows.OwsRequest;
import io.tilefuse.ogc.ows.XmlWriter;
import io.tilefuse.views.ViewDocument;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;

/** Says what some coverages are like. It reads no tile. */
public record DescribeCoverage(Database database) implements OwsOperation {
    @Override
    public void answer(OwsRequest request, OwsReply reply) throws IOException {
        OwsParameters parameters = request.parameters();
        // GDAL sends a format, and there is only one.
        parameters.allowOnly("coverageId", Products.OUTPUT_TYPE, "format");
        String listed = "DescribeCoverage " + parameters.required("coverageId");
        List<String> names = parameters.list("coverageId").stream().distinct().toList();
        if (names.isEmpty()) {
            throw OwsException.invalidValue("coverageId", "names no coverage");
        }
        CisVersion version = CisVersion.of(parameters.get(Products.OUTPUT_TYPE));
        try (ForeignStatement statement = database.runner().open(request.statement(listed))) {
            List<GridCoverage> coverages = statement.attempt(
                    () -> names.stream().map(new Coverages(statement)::named).toList());
            String state = statement.attempt(() -> names.stream()
                    .map(SyntaxTrees::selectAll)
                    .map(statement::version)
                    .collect(Collectors.joining()));
            reply.document(new ViewDocument(
                    state, XmlWriter.MEDIA_TYPE, out -> GmlDocuments.descriptions(coverages, version, out)));
        }
    }
}
