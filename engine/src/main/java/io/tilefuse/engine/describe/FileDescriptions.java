package io.tilefuse.engine.describe;

import io.tilefuse.api.CubeOptions;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.FileDescription;
import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.listing.FileList;
import io.tilefuse.formats.listing.FileList.Member;
import io.tilefuse.ingest.cube.FileCube;
import io.tilefuse.ingest.cube.OpenFiles;
import io.tilefuse.ingest.join.JoinedFiles;
import io.tilefuse.ingest.join.ListedFiles;
import io.tilefuse.ingest.join.TargetGrid;
import io.tilefuse.ingest.join.WorkerThreads;
import io.tilefuse.model.SideBySide;
import io.tilefuse.model.StopSignal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Describes the variables of files from their headers: each as one array if its files join, and else file by file. */
public final class FileDescriptions {
    private final CubeOptions options;
    private final TargetGrid grid;
    private final WorkerThreads threads;
    private final OpenFiles open;
    private final List<FileDescription> descriptions = new ArrayList<>();
    private final List<RasqlException> failures = new ArrayList<>();

    /** These go with the next description. */
    private final List<String> notes = new ArrayList<>();

    public FileDescriptions(CubeOptions options, TargetGrid grid, WorkerThreads threads, OpenFiles open) {
        this.grid = grid;
        this.options = options;
        this.threads = threads;
        this.open = open;
    }

    public List<FileDescription> of(FileAccess access) {
        FileList list = ListedFiles.list(options, access);
        List<Member> members = list.unpacked(options.variables());
        notes.addAll(list.notes());
        if (!options.variables().isEmpty()
                || options.pattern().filter(text -> text.contains("{band}")).isPresent()) {
            add(join(members, options.variables()), members);
            return descriptions;
        }
        byVariable(members, list.readsAtOnce()).forEach(this::describe);
        if (descriptions.isEmpty()) {
            throw failures.stream()
                    .findFirst()
                    .orElseGet(() -> ErrorCode.BAD_IMPORT.error("%s has no variable with data", name(members)));
        }
        FileDescription last = descriptions.remove(descriptions.size() - 1);
        notes.addAll(0, last.notes());
        descriptions.add(
                new FileDescription(last.files(), last.variable(), last.cellType(), last.array(), List.copyOf(notes)));
        return descriptions;
    }

    /** Of STAC items, the assets are the variables. */
    private Map<String, List<Member>> byVariable(List<Member> members, int readsAtOnce) {
        if (members.get(0).asset().isPresent()) {
            return members.stream()
                    .collect(Collectors.groupingBy(
                            member -> member.asset().orElseThrow().key(), LinkedHashMap::new, Collectors.toList()));
        }
        List<List<String>> names = SideBySide.map(members, Math.max(readsAtOnce, threads.count()), member -> {
            StopSignal.check();
            return member.location().naming(() -> open.withFile(member.location(), DataFile::variables));
        });
        Map<String, List<Member>> groups = new LinkedHashMap<>();
        for (int n = 0; n < members.size(); n++) {
            for (String variable : names.get(n)) {
                groups.computeIfAbsent(variable, first -> new ArrayList<>()).add(members.get(n));
            }
        }
        return groups;
    }

    private void describe(String variable, List<Member> members) {
        String obstacle;
        try {
            JoinedFiles joined = join(members, variable.isEmpty() ? List.of() : List.of(variable));
            // Files that overlap in time are a series still, but pictures with one grid and no time are not.
            if (members.size() == 1
                    || !joined.plan().joinedAxes().isEmpty()
                    || joined.arrangement().partial()
                    || options.mosaic().overlap().isPresent()) {
                add(joined, members);
                return;
            }
            obstacle = "they have no time, and no pattern tells them apart";
        } catch (RasqlException misfit) {
            StopSignal.check();
            if (members.size() == 1) {
                failures.add(misfit);
                notes.add("Not shown: " + misfit.problem() + ".");
                return;
            }
            obstacle = misfit.problem();
        }
        notes.add(name(members) + " do not make one array: " + obstacle + ".");
        members.forEach(member -> describe(variable, List.of(member)));
    }

    private JoinedFiles join(List<Member> members, List<String> variables) {
        return JoinedFiles.of(
                new ListedFiles(options.withVariables(variables), members, List.of()),
                grid,
                Optional.empty(),
                threads,
                open);
    }

    private void add(JoinedFiles joined, List<Member> members) {
        FileCube cube = joined.cube(open);
        List<String> variables = joined.options().variables();
        notes.addAll(joined.listingNotes());
        notes.addAll(joined.plan().notes());
        descriptions.add(new FileDescription(
                name(members),
                variables.size() == 1 ? variables.get(0) : "",
                cube.cellType().toString(),
                Descriptions.ofFiles(cube, members.size()),
                List.copyOf(notes)));
        notes.clear();
    }

    private static String name(List<Member> members) {
        return members.get(0).location() + (members.size() == 1 ? "" : " and " + (members.size() - 1) + " more");
    }
}
