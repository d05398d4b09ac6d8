package io.tilefuse.formats.hdf5;

import io.jhdf.GroupSymbolTableNode;
import io.jhdf.LocalHeap;
import io.jhdf.SymbolTableEntry;
import io.jhdf.btree.BTreeV1;
import io.jhdf.btree.BTreeV2;
import io.jhdf.btree.record.LinkNameForIndexedGroupRecord;
import io.jhdf.object.message.LinkMessage;
import io.tilefuse.formats.cf.Characters;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The members of a group. Soft links are left out, for their targets have names of their own, and other files too. */
final class GroupLinks {
    private static final int SOFT_LINK_ENTRY = 2;

    private GroupLinks() {}

    /** The address for each name, in the order of creation where the file has kept it. */
    static Map<String, Long> of(CheckedStorage storage, Header group) {
        Map<String, Long> members = new LinkedHashMap<>();
        group.find(MessageType.SYMBOL_TABLE).ifPresent(table -> addSymbols(storage, table, members));
        List<ByteBuffer> links = new ArrayList<>(group.all(MessageType.LINK));
        group.find(MessageType.LINK_INFO).ifPresent(info -> addDenseLinks(storage, info, links));
        links.stream()
                .map(link -> LinkMessage.fromBuffer(link, storage.getSuperblock()))
                .filter(link -> link.getLinkType() == LinkMessage.LinkType.HARD)
                .sorted(Comparator.comparingLong(LinkMessage::getCreationOrder))
                .forEach(link -> members.put(link.getLinkName(), link.getHardLinkAddress()));
        return members;
    }

    private static void addSymbols(CheckedStorage storage, ByteBuffer table, Map<String, Long> members) {
        BTreeV1 tree = BTreeV1.createGroupBTree(storage, storage.address(table));
        ByteBuffer names = new LocalHeap(storage, storage.address(table)).getDataBuffer();
        for (long node : tree.getChildAddresses()) {
            for (SymbolTableEntry entry : new GroupSymbolTableNode(storage, node).getSymbolTableEntries()) {
                if (entry.getCacheType() != SOFT_LINK_ENTRY) {
                    members.put(
                            Characters.text(names.position(entry.getLinkNameOffset())), entry.getObjectHeaderAddress());
                }
            }
        }
    }

    private static void addDenseLinks(CheckedStorage storage, ByteBuffer info, List<ByteBuffer> links) {
        boolean ordered = (info.get(1) & 1) != 0;
        long heapAddress = storage.address(info.position(ordered ? 10 : 2));
        if (heapAddress != CheckedStorage.NOWHERE) {
            ObjectHeap heap = new ObjectHeap(storage, heapAddress);
            new BTreeV2<LinkNameForIndexedGroupRecord>(storage, storage.address(info))
                    .getRecords()
                    .forEach(record -> links.add(heap.object(record.getId())));
        }
    }
}
