package io.tilefuse.formats.hdf5;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.cf.CfFile;
import io.tilefuse.formats.cf.Group;
import io.tilefuse.formats.cf.Variable;
import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.request.OpenRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Walks the groups of an HDF5 or netCDF-4 file. */
public final class Hdf5File {
    private static final int MOST_OBJECTS = 100_000;
    private static final int MOST_DEPTH = 100;

    private record Members(String path, Hdf5Object group, List<Hdf5Object> datasets) {}

    private final CheckedStorage storage;
    private final ValueItems items;
    private final Map<Long, Hdf5Object> seen = new HashMap<>();
    private final List<Members> groups = new ArrayList<>();
    private int objects;

    private Hdf5File(Bytes bytes) {
        this.storage = new CheckedStorage(bytes);
        this.items = new ValueItems(storage);
    }

    public static DataFile open(OpenRequest request) {
        return new CfFile(CheckedStorage.guarded(() -> new Hdf5File(request.bytes()).groups()), () -> {});
    }

    private List<Group> groups() {
        Hdf5Object root = Hdf5Object.read(storage, items, "", storage.rootAddress());
        seen.put(root.address(), root);
        walk("", root, 0);
        Dimensions dimensions = new Dimensions(
                storage,
                groups.stream().flatMap(group -> group.datasets.stream()).toList());
        return groups.stream()
                .map(members -> new Group(
                        members.path,
                        Hdf5Object.unreserved(members.group.attributes()),
                        members.datasets.stream()
                                .filter(node -> !node.isOnlyADimension())
                                .<Variable>map(node -> new Hdf5Variable(storage, items, dimensions, node))
                                .toList()))
                .toList();
    }

    /** An object may have several names. A group is entered under its first only, for it may contain itself. */
    private void walk(String path, Hdf5Object group, int depth) {
        List<Hdf5Object> datasets = new ArrayList<>();
        groups.add(new Members(path, group, datasets));
        GroupLinks.of(storage, group.header()).forEach((name, address) -> {
            if (++objects > MOST_OBJECTS || depth > MOST_DEPTH) {
                throw ErrorCode.LIMIT_EXCEEDED.error(
                        "an HDF5 file may have %d objects, in groups %d deep", MOST_OBJECTS, MOST_DEPTH);
            }
            boolean known = seen.containsKey(address);
            Hdf5Object node = seen.computeIfAbsent(address, at -> Hdf5Object.read(storage, items, name, at));
            if (node.isDataset()) {
                datasets.add(new Hdf5Object(name, address, node.header(), node.attributes(), node.scales()));
            } else if (node.isGroup() && !known) {
                walk(path.isEmpty() ? name : path + "/" + name, node, depth + 1);
            }
        });
    }
}
