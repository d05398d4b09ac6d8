package io.tilefuse.formats.netcdf;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.ComplexType;
import io.tilefuse.formats.cf.CfLayout;
import io.tilefuse.formats.contract.CellSource;
import io.tilefuse.formats.contract.DefaultNames;
import io.tilefuse.formats.contract.Encoder;
import io.tilefuse.formats.hdf5.DeflatedCells;
import io.tilefuse.formats.hdf5.Preamble;
import io.tilefuse.formats.io.Spool;
import io.tilefuse.formats.request.EncodeRequest;
import io.tilefuse.formats.request.Options;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.exchange.EncoderInput;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Tile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** Writes netCDF-4 by the CF conventions, with a variable for each band. */
public final class NetcdfEncoder implements Encoder {
    /** The format parameters, as GDAL names them. */
    public static final List<String> OPTIONS = List.of("COMPRESS", "ZLEVEL");

    private static final int BATCH_BYTES = 128 << 10;
    private static final int SPOOL_MEMORY = 1 << 20;

    private final CfLayout layout;
    private final Preamble preamble;
    private final OptionalInt deflateLevel;

    public NetcdfEncoder(EncodeRequest request) {
        Options parameters = request.options().formatParameters();
        int level = parameters.integer("ZLEVEL", 1, 9, 1);
        boolean deflates = parameters.has("COMPRESS")
                ? parameters.choice("COMPRESS", "NONE", "DEFLATE").equals("DEFLATE")
                : parameters.has("ZLEVEL");
        this.deflateLevel = deflates ? OptionalInt.of(level) : OptionalInt.empty();
        CfLayout general = CfLayout.classic(request);
        this.layout = new CfLayout(
                general.input(),
                general.dimensions(),
                general.attributes(),
                general.system(),
                general.fixed(),
                realVariables(general));
        this.preamble = Preamble.of(layout, request.domain());
    }

    /** netCDF has neither complex numbers, which become two variables, nor bools, which are marked as xarray does. */
    private static List<CfLayout.Data> realVariables(CfLayout layout) {
        DefaultNames names = new DefaultNames();
        layout.dimensions().forEach(names::claim);
        layout.fixed().forEach(variable -> names.claim(variable.name()));
        List<CfLayout.Data> variables = new ArrayList<>();
        for (CfLayout.Data band : layout.data()) {
            Atom type = band.type().channels().get(0);
            Map<String, Attribute> attributes = new LinkedHashMap<>(band.attributes());
            if (type == Atom.BOOL) {
                attributes.put("dtype", Attribute.of("bool"));
            }
            for (String part : band.type() instanceof ComplexType ? List.of("_real", "_imag") : List.of("")) {
                variables.add(new CfLayout.Data(
                        names.claim(band.name() + part),
                        type == Atom.BOOL ? Atom.OCTET : type,
                        band.dimensions(),
                        attributes,
                        variables.size()));
            }
        }
        return variables;
    }

    @Override
    public String mediaType() {
        return "application/netcdf";
    }

    @Override
    public String extension() {
        return "nc";
    }

    @Override
    public EncoderInput input() {
        return layout.input();
    }

    @Override
    public void write(Domain domain, CellSource cells, OutputStream out) throws IOException {
        if (deflateLevel.isPresent()) {
            new DeflatedCells(layout, domain, deflateLevel.getAsInt()).write(cells, out);
        } else {
            writePlain(domain, cells, out);
        }
    }

    /** The first variable goes out as it comes. The others must wait for it, in one spool, run after run. */
    private void writePlain(Domain domain, CellSource cells, OutputStream out) throws IOException {
        preamble.writeTo(out);
        List<CfLayout.Data> variables = layout.data();
        List<Integer> runs = new ArrayList<>();
        ByteBuffer buffer = ByteBuffer.allocate(BATCH_BYTES);
        try (Spool waiting = new Spool(SPOOL_MEMORY)) {
            for (Tile run = cells.next(); run != null; run = cells.next()) {
                for (int n = 0; n < variables.size(); n++) {
                    Preamble.write(run.channel(n), buffer, n == 0 ? out : waiting);
                }
                runs.add(run.cells());
            }
            long cellBytes = waiting.size() / domain.cells();
            long before = 0;
            for (CfLayout.Data variable : variables.subList(1, variables.size())) {
                long start = 0;
                for (long run : runs) {
                    StopSignal.check();
                    waiting.open(start + run * before, run * variable.type().bytes())
                            .transferTo(out);
                    start += run * cellBytes;
                }
                before += variable.type().bytes();
            }
        }
    }
}
