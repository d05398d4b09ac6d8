package io.tilefuse.formats.jpeg2000;

import io.tilefuse.formats.picture.PictureTags;
import io.tilefuse.formats.tiff.TiffFile;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** Where a picture lies. As in GDAL, GeoJP2 counts before GMLJP2. The former is a GeoTIFF of one pixel in a box. */
final class Jp2Georeference {
    private static final ByteBuffer GEOTIFF =
            ByteBuffer.wrap(HexFormat.of().parseHex("b14bf8bd083d4b43a5ae8cd7d5a6ce03"));

    private Jp2Georeference() {}

    static PictureTags read(List<Jp2Box> boxes) {
        PictureTags tags = new PictureTags();
        int idBytes = GEOTIFF.limit();
        Jp2Box.ofType("uuid", boxes)
                .map(Jp2Box::content)
                .filter(content -> Jpeg2000Errors.read(content, 0, idBytes).equals(GEOTIFF))
                .findFirst()
                .ifPresent(content -> TiffFile.readPlace(content.slice(idBytes, content.size() - idBytes), tags));
        if (tags.transform().isEmpty() || tags.crs().isEmpty()) {
            labelled("gml.data", boxes)
                    .flatMap(data -> labelled("gml.root-instance", data))
                    .flatMap(root -> Jp2Box.ofType("xml ", root))
                    .findFirst()
                    .ifPresent(xml -> RectifiedGrid.read(text(xml), tags));
        }
        return tags;
    }

    /** The contents of the associations that have this label. */
    private static Stream<List<Jp2Box>> labelled(String label, List<Jp2Box> boxes) {
        return Jp2Box.ofType("asoc", boxes)
                .map(association -> Jp2Box.in(association.content()))
                .filter(inner ->
                        Jp2Box.ofType("lbl ", inner).anyMatch(box -> text(box).equals(label)));
    }

    /** Writers end their texts with a zero. */
    private static String text(Jp2Box box) {
        return StandardCharsets.UTF_8.decode(box.read(0)).toString().trim();
    }
}
