package io.tilefuse.ogc;

import io.tilefuse.api.support.Internal;
import io.tilefuse.engine.Database;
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

    public OgcServices(Database database) {
        offer(Service.WCS, "DescribeCoverage", new DescribeCoverage(database));
        offer(Service.WCS, "GetCoverage", new GetCoverage(database));
        offer(Service.WCS, "ProcessCoverages", new ProcessCoverages(database));
    }

    private void offer(Service service, String name, OwsOperation operation) {
        offers.add(new Offer(service, name, operation));
    }

    public void answer(OwsRequest request, OwsReply reply) throws IOException {
        Offer offer = choose(request.parameters());
        // A client asks for capabilities in order to learn the versions.
        if (!offer.name().equals(CAPABILITIES)) {
            requireVersion(offer.service(), request.parameters());
        }
        offer.operation().answer(request, reply);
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

    /** The service may be left out where only one has the operation, as WMS allows. */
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
        if (named.size() > 1) {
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
