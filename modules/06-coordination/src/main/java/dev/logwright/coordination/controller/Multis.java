package dev.logwright.coordination.controller;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.coordination.zookeeper.ZooKeeper;
import java.util.ArrayList;
import java.util.List;

/**
 * Cuts a long write into pieces, each one <em>multi</em>, that ZooKeeper will take. One that is too large looks like a
 * lost connection, for ever.
 */
final class Multis {
    /** Far below ZooKeeper's limit, which also counts a chroot of unknown length in front of every path. */
    private static final int MOST_BYTES = ZooKeeper.MAX_MESSAGE_BYTES / 4;

    /** More than a step's header, access list and share of the reply. */
    private static final int STEP_OVERHEAD_BYTES = 200;

    private Multis() {}

    /** Keeps the order, and keeps each group within one piece. There is always a piece, even if it is empty. */
    static List<List<Op>> split(List<List<Op>> groups) {
        var pieces = new ArrayList<List<Op>>();
        var piece = new ArrayList<Op>();
        long pieceBytes = 0;
        for (List<Op> group : groups) {
            long groupBytes = group.stream().mapToLong(Multis::bytes).sum();
            if (!piece.isEmpty() && !group.isEmpty() && pieceBytes + groupBytes > MOST_BYTES) {
                pieces.add(piece);
                piece = new ArrayList<>();
                pieceBytes = 0;
            }
            piece.addAll(group);
            pieceBytes += groupBytes;
        }
        pieces.add(piece);
        return pieces;
    }

    private static int bytes(Op step) {
        String data = step instanceof Op.Create create
                ? create.data()
                : step instanceof Op.Update update ? update.data() : "";
        return STEP_OVERHEAD_BYTES + (step.path() + data).getBytes(UTF_8).length;
    }
}
