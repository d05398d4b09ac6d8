package io.tilefuse.formats.raster;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.formats.cells.Coding;
import io.tilefuse.formats.cells.Packing;
import io.tilefuse.formats.picture.Picture;
import io.tilefuse.formats.picture.PictureTags;
import io.tilefuse.formats.picture.PictureTags.Property;
import io.tilefuse.formats.picture.PixelTypes;
import io.tilefuse.formats.tiff.NodataText;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Band;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What a picture's tags say about its bands: their names and attributes, which cells are missing, and their packing. */
record RasterBands(Picture picture, PictureTags tags) {
    /** Items that describe the stored numbers, and would be wrong for any others. */
    private static final Pattern STORAGE = Pattern.compile(
            "STATISTICS_.*|NODATA_VALUES|AREA_OR_POINT|_FillValue|missing_value|scale_factor|add_offset|valid_(range|min|max)");

    int count() {
        return picture.bandNames().size();
    }

    List<Band> bands() {
        return IntStream.range(0, count()).mapToObj(this::band).toList();
    }

    private Band band(int n) {
        Map<String, Attribute> attributes = attributes(n);
        tags.get(n, Property.UNITTYPE).ifPresent(unit -> attributes.put("units", Attribute.of(unit)));
        attributes.putAll(packingItems(n));
        return new Band(tags.get(n, Property.DESCRIPTION).orElse(""), attributes, OptionalLong.empty());
    }

    Map<String, Attribute> attributes(int band) {
        Map<String, Attribute> attributes = new LinkedHashMap<>();
        tags.items(band).forEach((name, value) -> {
            if (!STORAGE.matcher(name).matches()) {
                attributes.put(name, Attribute.of(value));
            }
        });
        return attributes;
    }

    /**
     * A scale and an offset among the plain items, which GDAL does not apply. Nor can we: some products divide by the scale,
     * and some subtract the offset first. So they stay with the cells.
     */
    Map<String, Attribute> packingItems(int band) {
        Map<String, Attribute> packing = new LinkedHashMap<>();
        if (packing(band).isEmpty()) {
            itemOtherThan(1, band, Band.SCALE).ifPresent(scale -> packing.put(Band.SCALE, Attribute.of(scale)));
            itemOtherThan(0, band, Band.OFFSET).ifPresent(offset -> packing.put(Band.OFFSET, Attribute.of(offset)));
        }
        return packing;
    }

    private OptionalDouble itemOtherThan(double neutral, int band, String name) {
        return item(band, name).map(NodataText::tryNumber).orElse(OptionalDouble.empty()).stream()
                .filter(number -> Double.isFinite(number) && number != neutral)
                .findFirst();
    }

    Optional<String> item(int band, String name) {
        return Optional.ofNullable(tags.items(band)
                .getOrDefault(name, tags.items(PictureTags.WHOLE_FILE).get(name)));
    }

    /** The fields are the bands' descriptions, as words that a query can spell, if those tell the bands apart. */
    CellType type() {
        List<String> names = IntStream.range(0, count())
                .mapToObj(n ->
                        tags.get(n, Property.DESCRIPTION).orElse("").strip().replaceAll("\\W+", "_"))
                .filter(name -> name.matches("[A-Za-z_]\\w*"))
                .distinct()
                .toList();
        return PixelTypes.named(picture.sample(), names.size() == count() ? names : picture.bandNames());
    }

    /** Whether the last band hides the others. As in GDAL, nodata or a colour key counts in its place. */
    boolean hasAlpha() {
        return count() > 1
                && picture.sample() instanceof Atom
                && tags.get(count() - 1, Property.COLORINTERP).orElse("").equalsIgnoreCase("alpha")
                && !hasNodata()
                && colorKey().isEmpty();
    }

    boolean hasNodata() {
        return IntStream.range(0, count())
                .anyMatch(n -> tags.get(n, Property.NODATA).isPresent());
    }

    /** For each band, its part of the colour of missing pixels. There is none beside nodata. */
    List<String> colorKey() {
        String key = tags.items(PictureTags.WHOLE_FILE).getOrDefault(PictureTags.COLOR_KEY, "");
        List<String> parts = key.isBlank() ? List.of() : List.of(key.strip().split("\\s+"));
        return parts.size() == count() && picture.sample() instanceof Atom && !hasNodata() ? parts : List.of();
    }

    List<Coding> codings() {
        List<String> key = colorKey();
        Atom part = picture.sample().channels().get(0);
        return IntStream.range(0, count())
                .mapToObj(n -> {
                    Coding coding = NodataText.coding(
                            key.isEmpty() ? tags.get(n, Property.NODATA).orElse("") : key.get(n), part);
                    return packing(n).map(coding::packed).orElse(coding);
                })
                .toList();
    }

    private Optional<Packing> packing(int band) {
        double scale = tags.get(band, Property.SCALE).map(NodataText::number).orElse(1.0);
        double offset = tags.get(band, Property.OFFSET).map(NodataText::number).orElse(0.0);
        return scale == 1 && offset == 0 ? Optional.empty() : Optional.of(new Packing(scale, offset, Atom.DOUBLE));
    }
}
