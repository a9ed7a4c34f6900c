package dev.logwright.coordination.zookeeper.simulated;

import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.coordination.zookeeper.Znode;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;

/** How many bytes a message takes in ZooKeeper's protocol, where a string is a length of four bytes and its UTF-8. */
final class MessageSizes {
    private static final int REQUEST_HEADER = 8;
    private static final int REPLY_HEADER = 16;
    private static final int STEP_HEADER = 9;
    private static final int OPEN_ACCESS_LIST = 27;
    private static final int STAT = 68;

    private MessageSizes() {}

    static long ofWrite(List<Op> ops) {
        // The list ends with a header that has no step.
        return REQUEST_HEADER + ops.stream().mapToLong(MessageSizes::of).sum() + STEP_HEADER;
    }

    static long ofWriteReply(List<Op> ops) {
        long results = ops.stream()
                .mapToLong(op -> op instanceof Op.Create ? of(op.path()) : op instanceof Op.Update ? STAT : 0)
                .sum();
        return REPLY_HEADER + results + (ops.size() + 1L) * STEP_HEADER;
    }

    static long ofReadReply(Optional<Znode> node) {
        return REPLY_HEADER + node.map(found -> of(found.data()) + STAT).orElse(0L);
    }

    static long ofChildrenReply(List<String> names) {
        return REPLY_HEADER
                + Integer.BYTES
                + names.stream().mapToLong(MessageSizes::of).sum();
    }

    /** Every step ends with one number: its flags, or the version that it expects. */
    private static long of(Op op) {
        long size = STEP_HEADER + of(op.path()) + Integer.BYTES;
        if (op instanceof Op.Create create) {
            return size + of(create.data()) + OPEN_ACCESS_LIST;
        }
        return op instanceof Op.Update update ? size + of(update.data()) : size;
    }

    private static long of(String text) {
        return Integer.BYTES + (long) text.getBytes(StandardCharsets.UTF_8).length;
    }
}
