package io.tilefuse.ogc.output;

import io.tilefuse.api.Element;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Position;
import io.tilefuse.engine.statement.ForeignStatement;
import io.tilefuse.formats.Formats;
import io.tilefuse.formats.request.Options;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.Restatement;
import io.tilefuse.grammar.syntax.Statement;
import io.tilefuse.grammar.syntax.SyntaxTrees;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.type.NullSet;
import io.tilefuse.ogc.algebra.CoverageTerm;
import io.tilefuse.ogc.algebra.DomainTerm;
import io.tilefuse.ogc.algebra.LineCoordinates;
import io.tilefuse.ogc.algebra.TextTerm;
import io.tilefuse.ogc.algebra.TreeAssembly;
import io.tilefuse.ogc.algebra.Trees;
import io.tilefuse.ogc.algebra.WcpsTerm;
import io.tilefuse.ogc.coverage.CoverageBand;
import io.tilefuse.ogc.coverage.DatePeriod;
import io.tilefuse.ogc.coverage.GridCoverage;
import io.tilefuse.ogc.gml.CisVersion;
import io.tilefuse.ogc.gml.GeneralGridJson;
import io.tilefuse.ogc.gml.GmlDocuments;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes results of terms. All cells are written by rasql's encoders. */
public record Products(TreeAssembly trees, Position place) {
    public static final String OUTPUT_TYPE = "outputType";

    private static final String NODATA = "nodata";
    private static final Pattern GML = Pattern.compile("(?i)(application/)?gml(\\+xml)?");
    private static final Set<String> PICTURES = Set.of("png", "jpeg", "tiff", "cog");
    private static final Pattern QUOTED_CELL = Pattern.compile("\"([^\"]*)\"");

    /** What a query returns. */
    public Product of(WcpsTerm result) {
        if (result instanceof Product product) {
            return product;
        }
        if (result instanceof DomainTerm domain) {
            return Product.ofText(domain.spell());
        }
        if (result instanceof TextTerm) {
            String text = result.string();
            return Product.ofText(text.matches("-?\\d{4,}-.*") ? '"' + text + '"' : text);
        }
        CoverageTerm scalar = result.cells();
        if (!scalar.isScalar()) {
            throw ErrorCode.SCALAR_EXPECTED
                    .error("a result with axes must be encoded")
                    .advise("Write encode(c, \"netcdf\"), or name another format.");
        }
        Statement.Select query = trees.select(scalar.filled());
        ForeignStatement statement = trees.statement();
        return new Product(
                Product.TEXT,
                out -> statement.attempt(() -> statement.run(query)).writeTo(out));
    }

    public static boolean isGml(String format) {
        return GML.matcher(format.strip().replace(' ', '+')).matches();
    }

    /** {@code encode}, whose options are rasql's and {@code outputType}. */
    public Product encode(CoverageTerm term, String format, Options given) {
        CisVersion version = version(given);
        if (isGml(format)) {
            Product cells = cellList(term, "csv", GmlDocuments.punctuation(version, term.coverage()));
            return new Product(
                    GmlDocuments.MEDIA_TYPE,
                    out -> GmlDocuments.coverage(term.coverage(), version, cells.content(), out));
        }
        String name = Formats.shortName(format.strip());
        if (name.equals("json") && version == CisVersion.CIS_1_1) {
            Product cells = cellList(term, name, Map.of("valueSeparator", ","));
            return new Product(
                    GeneralGridJson.MEDIA_TYPE,
                    out -> GeneralGridJson.write(term.coverage(), Optional.of(cells.content()), out));
        }
        Options options = Formats.withoutForeignParameters(
                name, given.without(OUTPUT_TYPE).withoutParameters(OUTPUT_TYPE::equals));
        if (name.equals("csv") || name.equals("json")) {
            return withDates(
                    run(term.filled(), term.coverage(), name, options.orElse("faithful", "true")),
                    term.coverage(),
                    options);
        }
        boolean ofBytes = name.equals("png") || name.equals("jpeg");
        return file(
                ofBytes && !options.has("colorMap") && !options.has("faithful")
                        ? Trees.restated(term.filled(), Restatement.Simply.ROUNDED)
                        : term.filled(),
                PICTURES.contains(name) ? PictureAxes.of(term, options.has("transpose")) : term.coverage(),
                name,
                PICTURES.contains(name) ? PictureAxes.placed(term, options) : options);
    }

    /** {@code describe}. */
    public static Product describe(GridCoverage coverage, String format, Options options) {
        if (isGml(format)) {
            CisVersion version = version(options);
            return new Product(
                    GmlDocuments.MEDIA_TYPE, out -> GmlDocuments.descriptions(List.of(coverage), version, out));
        }
        if (!Formats.shortName(format).equals("json")) {
            throw ErrorCode.CONVERSION_FAILED.error("a description is written as gml or json");
        }
        return new Product(GeneralGridJson.MEDIA_TYPE, out -> GeneralGridJson.write(coverage, Optional.empty(), out));
    }

    private static CisVersion version(Options options) {
        return CisVersion.of(Stream.of(options, options.formatParameters())
                .flatMap(some -> some.texts(OUTPUT_TYPE).stream())
                .findFirst());
    }

    /** All cells in one list, whatever the axes. */
    private Product cellList(CoverageTerm term, String format, Map<String, String> given) {
        Map<String, String> punctuation =
                new TreeMap<>(Map.of("dimensionStart", "", "dimensionEnd", "", "trueValue", "1", "falseValue", "0"));
        punctuation.putAll(given);
        punctuation.put("dimensionSeparator", Objects.requireNonNull(given.get("valueSeparator")));
        return run(
                term.filled(),
                term.coverage(),
                format,
                Options.of("").with("faithful", "true").with("formatParameters", punctuation));
    }

    /** A file declares its bands' nodata, unless the options name another. Like GDAL, a picture takes the first of too many. */
    private Product file(Expression cells, GridCoverage coverage, String format, Options options) {
        List<String> given = options.texts(NODATA);
        if (!given.isEmpty()) {
            return run(
                    cells,
                    coverage,
                    format,
                    given.size() == coverage.bands().size() ? options : options.with(NODATA, given.get(0)));
        }
        List<OptionalDouble> own =
                coverage.bands().stream().map(CoverageBand::nodata).distinct().toList();
        if (own.size() > 1) {
            return run(
                    cells,
                    coverage.withBands(coverage.bands().stream()
                            .map(Products::withMissingValue)
                            .toList()),
                    format,
                    options);
        }
        NullSet shared = new NullSet(own.get(0).stream()
                .mapToObj(number -> new NullSet.Range(number, number))
                .toList());
        return run(
                coverage.isScalar() ? cells : new Expression.NullValues(place, cells, shared),
                coverage,
                format,
                options);
    }

    /** An array has one null set, so where its bands differ, each says its own as CF does. */
    private static CoverageBand withMissingValue(CoverageBand band) {
        Map<String, Attribute> attributes = new LinkedHashMap<>(band.attributes());
        band.nodata().ifPresent(number -> attributes.put("missing_value", Attribute.of(number)));
        return new CoverageBand(band.name(), band.nodata(), attributes);
    }

    private Product run(Expression cells, GridCoverage coverage, String format, Options options) {
        Expression described = Trees.restated(cells, new Restatement.DescribedBy(coverage.toMetadata()));
        Element file =
                trees.statement().run(trees.select(SyntaxTrees.encode(place, described, format, options.toJson())));
        return new Product(file.mediaType(), file::writeTo);
    }

    /** A cell cannot hold a date, so those of a line's coordinates are numbers until its text has been made. */
    private static Product withDates(Product text, GridCoverage line, Options options) {
        List<Optional<Calendar>> calendars =
                line.bands().stream().map(LineCoordinates::calendarOf).toList();
        if (calendars.stream().allMatch(Optional::isEmpty)
                || line.axes().size() != 1
                || options.has("coordinates")
                || !options.formatParameters().keys().isEmpty()) {
            return text;
        }
        return new Product(text.mediaType(), out -> {
            ByteArrayOutputStream numbers = new ByteArrayOutputStream();
            text.content().writeTo(numbers);
            String dated = QUOTED_CELL
                    .matcher(numbers.toString(StandardCharsets.UTF_8))
                    .replaceAll(cell -> {
                        String[] bands = cell.group(1).split(" ", -1);
                        Arrays.setAll(
                                bands,
                                n -> calendars
                                        .get(n)
                                        .map(calendar -> DatePeriod.spell(
                                                DatePeriod.ofDayNumber(Double.parseDouble(bands[n]), calendar),
                                                calendar))
                                        .orElse(bands[n]));
                        return '"' + String.join(" ", bands) + '"';
                    });
            out.write(dated.getBytes(StandardCharsets.UTF_8));
        });
    }
}
