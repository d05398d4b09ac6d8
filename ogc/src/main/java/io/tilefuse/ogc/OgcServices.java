package io.tilefuse.ogc;

import io.tilefuse.api.support.Internal;
import io.tilefuse.engine.Database;
import io.tilefuse.ogc.capabilities.WcsCapabilities;
import io.tilefuse.ogc.capabilities.WmsCapabilities;
import io.tilefuse.ogc.capabilities.WmtsCapabilities;
import io.tilefuse.ogc.layer.LayerMaps;
import io.tilefuse.ogc.layer.Layers;
import io.tilefuse.ogc.layer.StyleOperations;
import io.tilefuse.ogc.ows.ExceptionReport;
import io.tilefuse.ogc.ows.OwsException;
import io.tilefuse.ogc.ows.OwsOperation;
import io.tilefuse.ogc.ows.OwsParameters;
import io.tilefuse.ogc.ows.OwsReply;
import io.tilefuse.ogc.ows.OwsRequest;
import io.tilefuse.ogc.ows.Service;
import io.tilefuse.ogc.wcs.DescribeCoverage;
import io.tilefuse.ogc.wcs.GetCoverage;
import io.tilefuse.ogc.wcs.ProcessCoverages;
import io.tilefuse.ogc.wms.WmsOperations;
import io.tilefuse.ogc.wmts.WmtsOperations;
import io.tilefuse.ogc.xml.XmlRequest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The operations of all services on one database, and the choice among them. Thread-safe. */
@Internal
public final class OgcServices {
    private static final String CAPABILITIES = "GetCapabilities";

    private record Offer(Service service, String name, OwsOperation operation) {}

    private final List<Offer> offers = new ArrayList<>();

    private final StyleOperations styles;

    public OgcServices(Database database) {
        Layers layers = new Layers(database);
        LayerMaps maps = new LayerMaps();
        WmsOperations wms = new WmsOperations(layers, maps);
        WmtsOperations wmts = new WmtsOperations(layers, maps);
        styles = new StyleOperations(layers);
        offer(Service.WCS, CAPABILITIES, new WcsCapabilities(database));
        offer(Service.WCS, "DescribeCoverage", new DescribeCoverage(database));
        offer(Service.WCS, "GetCoverage", new GetCoverage(database));
        offer(Service.WCS, "ProcessCoverages", new ProcessCoverages(database));
        offer(Service.WMS, CAPABILITIES, new WmsCapabilities(database, layers.styles()));
        offer(Service.WMS, "GetMap", wms::map);
        offer(Service.WMS, "GetFeatureInfo", wms::featureInfo);
        offer(Service.WMS, "GetLegendGraphic", wms::legend);
        offer(Service.WMTS, CAPABILITIES, new WmtsCapabilities(database, layers.styles()));
        offer(Service.WMTS, "GetTile", wmts::tile);
        offer(Service.WMTS, "GetFeatureInfo", wmts::featureInfo);
    }

    private void offer(Service service, String name, OwsOperation operation) {
        offers.add(new Offer(service, name, operation));
    }

    public void answer(OwsRequest given, OwsReply reply) throws IOException {
        OwsRequest request = given.with(XmlRequest.resolve(given.parameters()));
        Offer offer = choose(request.parameters());
        // A client asks for capabilities in order to learn the versions.
        if (!offer.name().equals(CAPABILITIES)) {
            requireVersion(offer.service(), request.parameters());
        }
        offer.operation().answer(request, reply);
    }

    /** The action is the end of the {@linkplain OwsRequest#STYLE_PATH path}. The caller must have the right to write. */
    public void changeStyle(String action, OwsRequest request) {
        styles.run(action, request);
    }

    /** The XML that tells a client of a failure in the given words. */
    public String report(OwsParameters parameters, Throwable failure, String text) {
        Service service = parameters.all("service").stream()
                .flatMap(name -> Service.named(name).stream())
                .findFirst()
                .or(() -> offers.stream()
                        .filter(offer -> parameters.all("request").stream().anyMatch(offer.name()::equalsIgnoreCase))
                        .map(Offer::service)
                        .findFirst())
                .orElse(Service.WCS);
        return ExceptionReport.of(service, failure, text);
    }

    /** Only capabilities need the service named, as in WMS. Otherwise it is the first that has the operation. */
    private Offer choose(OwsParameters parameters) {
        boolean loneQuery = parameters.get("request").isEmpty()
                && (parameters.get("query").isPresent() || parameters.get("q").isPresent());
        String name = loneQuery ? "ProcessCoverages" : parameters.required("request");
        Optional<Service> service = parameters.get("service").map(OgcServices::service);
        List<Offer> possible = offers.stream()
                .filter(offer -> service.isEmpty() || service.get() == offer.service())
                .toList();
        List<Offer> named = possible.stream()
                .filter(offer -> offer.name().equalsIgnoreCase(name))
                .toList();
        if (named.isEmpty()) {
            throw OwsException.of(
                            "OperationNotSupported",
                            "there is no request %s. There are %s.",
                            name,
                            String.join(
                                    ", ",
                                    possible.stream()
                                            .map(Offer::name)
                                            .distinct()
                                            .toList()))
                    .in("request");
        }
        if (service.isEmpty() && name.equalsIgnoreCase(CAPABILITIES)) {
            throw OwsException.of("MissingParameterValue", "the parameter service is missing. It is WCS, WMS or WMTS.")
                    .in("service");
        }
        return named.get(0);
    }

    private static Service service(String name) {
        return Service.named(name).orElseThrow(() -> OwsException.invalidValue("service", "must be WCS, WMS or WMTS"));
    }

    private static void requireVersion(Service service, OwsParameters parameters) {
        if (!parameters.get("version").map(service.versions()::contains).orElse(true)) {
            throw OwsException.invalidValue(
                    "version", "must be %s for %s", String.join(" or ", service.versions()), service);
        }
    }
}
