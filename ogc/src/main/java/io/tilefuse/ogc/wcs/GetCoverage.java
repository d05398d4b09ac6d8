package io.tilefuse.ogc.wcs;

import io.tilefuse.api.support.Position;
import io.tilefuse.engine.Database;
import io.tilefuse.engine.statement.ForeignStatement;
import io.tilefuse.formats.request.Options;
import io.tilefuse.ogc.algebra.CoverageTerm;
import io.tilefuse.ogc.algebra.TreeAssembly;
import io.tilefuse.ogc.gml.CisVersion;
import io.tilefuse.ogc.gml.GmlDocuments;
import io.tilefuse.ogc.output.Product;
import io.tilefuse.ogc.output.Products;
import io.tilefuse.ogc.output.RelatedParts;
import io.tilefuse.ogc.ows.OwsException;
import io.tilefuse.ogc.ows.OwsOperation;
import io.tilefuse.ogc.ows.OwsParameters;
import io.tilefuse.ogc.ows.OwsReply;
import io.tilefuse.ogc.ows.OwsRequest;
import io.tilefuse.views.ViewDocument;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sends a part of a coverage. */
public record GetCoverage(Database database) implements OwsOperation {
    private static final String[] PARAMETERS = {
        "coverageId",
        "subset",
        "subsettingCrs",
        "clip",
        "rangeSubset",
        "outputCrs",
        "interpolation",
        "scaleFactor",
        "scaleAxes",
        "scaleSize",
        "scaleExtent",
        "format",
        Products.OUTPUT_TYPE,
        "mediaType"
    };

    @Override
    public void answer(OwsRequest request, OwsReply reply) throws IOException {
        OwsParameters parameters = request.parameters();
        String[] known = Stream.concat(Stream.of(PARAMETERS), new AxisParameters(parameters).subsetNames().stream())
                .toArray(String[]::new);
        parameters.allowOnly(known);
        String listed = parameters.names().stream()
                .filter(name -> !name.matches("(?i)service|version|request"))
                .flatMap(name -> parameters.all(name).stream().map(value -> name + "=" + value))
                .collect(Collectors.joining("&", "GetCoverage ", ""));
        try (ForeignStatement statement = database.runner().open(request.statement(listed))) {
            reply.document(statement.attempt(() -> {
                TreeAssembly trees = new TreeAssembly(statement);
                Product answer = product(new CoverageRequest(trees, parameters).term(), trees, parameters);
                return new ViewDocument(trees.version(), answer.mediaType(), answer.content());
            }));
        }
    }

    private static Product product(CoverageTerm term, TreeAssembly trees, OwsParameters parameters) {
        String format = parameters.get("format").orElse(GmlDocuments.MEDIA_TYPE);
        Optional<String> type = parameters.get(Products.OUTPUT_TYPE);
        Optional<String> packing = parameters.get("mediaType");
        if (!packing.map(RelatedParts.MEDIA_TYPE::equalsIgnoreCase).orElse(true)) {
            throw OwsException.invalidValue("mediaType", "must be %s, or be left out", RelatedParts.MEDIA_TYPE);
        }
        Options none = Options.of("");
        Product file = new Products(trees, Position.NOWHERE)
                .encode(
                        term,
                        format,
                        type.map(name -> none.with(Products.OUTPUT_TYPE, name)).orElse(none));
        if (packing.isEmpty() || Products.isGml(format)) {
            return file;
        }
        Product outline = new Product(
                GmlDocuments.MEDIA_TYPE,
                out -> GmlDocuments.reference(
                        term.coverage(), CisVersion.of(type), RelatedParts.url(1), file.mediaType(), out));
        return RelatedParts.of(List.of(outline, file));
    }
}
