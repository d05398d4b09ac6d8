package io.tilefuse.ingest.cube;

import io.tilefuse.model.space.Domain;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Placed files in a tree of boxes. Each node halves its files along the axis on which they have most places. */
record SortedFiles(Domain hull, List<PlacedFile> files, List<SortedFiles> halves) implements FileIndex {
    private static final int FEW = 8;

    static FileIndex of(List<PlacedFile> files) {
        return files.isEmpty() ? region -> List.of() : tree(new ArrayList<>(files));
    }

    private static SortedFiles tree(List<PlacedFile> files) {
        Domain hull = files.stream().map(PlacedFile::box).reduce(Domain::hull).orElseThrow();
        Domain one = files.get(0).box();
        int axis = IntStream.range(0, hull.dimension())
                .boxed()
                .max(Comparator.comparingDouble(n -> (double) hull.extent(n) / (double) one.extent(n)))
                .orElseThrow();
        files.sort(Comparator.comparingLong(file -> file.box().lo(axis)));
        if (files.size() <= FEW) {
            return new SortedFiles(hull, List.copyOf(files), List.of());
        }
        int middle = files.size() / 2;
        return new SortedFiles(
                hull, List.of(), List.of(tree(files.subList(0, middle)), tree(files.subList(middle, files.size()))));
    }

    @Override
    public List<PlacedFile> search(Domain region) {
        List<PlacedFile> found = new ArrayList<>();
        collect(region, found);
        return found;
    }

    private void collect(Domain region, List<PlacedFile> found) {
        if (hull.intersects(region)) {
            files.stream().filter(file -> file.box().intersects(region)).forEach(found::add);
            halves.forEach(half -> half.collect(region, found));
        }
    }
}
