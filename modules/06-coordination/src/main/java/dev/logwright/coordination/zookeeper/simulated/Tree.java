package dev.logwright.coordination.zookeeper.simulated;

import static dev.logwright.coordination.zookeeper.ZooKeeperPaths.parentOf;

import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.coordination.zookeeper.Znode;
import dev.logwright.coordination.zookeeper.ZooKeeperException;
import dev.logwright.coordination.zookeeper.ZooKeeperException.Kind;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The nodes, and enough of their past to undo half a write and to answer a read as a lagging server would. */
final class Tree {
    private static final String ROOT = "/";

    /** What a path held before the write numbered {@code zxid}. */
    private record Undo(long zxid, String path, @Nullable Znode before) {}

    private final NavigableMap<String, Znode> nodes = new TreeMap<>();
    private final Deque<Undo> newestFirst = new ArrayDeque<>();
    private long zxid;

    Tree() {
        nodes.put(ROOT, new Znode("", 0, 0, Znode.PERSISTENT));
    }

    /** Returns the number of the latest write. */
    long zxid() {
        return zxid;
    }

    Optional<Znode> read(String path, long asOf) {
        Znode node = nodes.get(path);
        for (Undo undo : newestFirst) {
            if (undo.zxid() > asOf && undo.path().equals(path)) {
                node = undo.before();
            }
        }
        return Optional.ofNullable(node);
    }

    List<String> children(String path, long asOf) {
        var paths = new TreeSet<>(descendants(path).keySet());
        for (Undo undo : newestFirst) {
            if (undo.zxid() > asOf && undo.before() == null) {
                paths.remove(undo.path());
            } else if (undo.zxid() > asOf) {
                paths.add(undo.path());
            }
        }
        return paths.stream()
                .filter(child -> !child.equals(ROOT) && parentOf(child).equals(path))
                .map(child -> child.substring(child.lastIndexOf('/') + 1))
                .toList();
    }

    List<String> ephemeralsOf(long sessionId) {
        return nodes.entrySet().stream()
                .filter(node -> node.getValue().owner() == sessionId)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Makes all the steps, or throws and makes none. */
    void write(List<Op> ops, long sessionId) {
        zxid++;
        try {
            for (int step = 0; step < ops.size(); step++) {
                apply(ops.get(step), step, sessionId);
            }
        } catch (ZooKeeperException e) {
            while (!newestFirst.isEmpty() && newestFirst.getFirst().zxid() == zxid) {
                Undo undo = newestFirst.removeFirst();
                nodes.compute(undo.path(), (path, now) -> undo.before());
            }
            throw e;
        }
    }

    /** Nobody will read as of a time before this write any more. */
    void forgetBefore(long oldestZxid) {
        while (!newestFirst.isEmpty() && newestFirst.getLast().zxid() <= oldestZxid) {
            newestFirst.removeLast();
        }
    }

    private void apply(Op op, int step, long sessionId) {
        String path = op.path();
        if (op instanceof Op.Create create) {
            Znode parent = existing(parentOf(path), Op.ANY_VERSION, step);
            refuseIf(nodes.containsKey(path), Kind.NODE_EXISTS, step, path);
            refuseIf(parent.owner() != Znode.PERSISTENT, Kind.REFUSED, step, path + " has an ephemeral parent");
            set(path, new Znode(create.data(), 0, zxid, create.ephemeral() ? sessionId : Znode.PERSISTENT));
        } else if (op instanceof Op.Update update) {
            Znode node = existing(path, update.version(), step);
            set(path, new Znode(update.data(), node.version() + 1, node.created(), node.owner()));
        } else if (op instanceof Op.Delete delete) {
            existing(path, delete.version(), step);
            refuseIf(!descendants(path).isEmpty(), Kind.NOT_EMPTY, step, path);
            refuseIf(path.equals(ROOT), Kind.REFUSED, step, "the root cannot be deleted");
            set(path, null);
        } else if (op instanceof Op.Check check) {
            existing(path, check.version(), step);
        }
    }

    private Znode existing(String path, int version, int step) {
        Znode node = nodes.get(path);
        if (node == null) {
            throw new ZooKeeperException(Kind.NO_NODE, step, path);
        }
        refuseIf(version != Op.ANY_VERSION && version != node.version(), Kind.BAD_VERSION, step, path);
        return node;
    }

    private void set(String path, @Nullable Znode node) {
        newestFirst.addFirst(new Undo(zxid, path, nodes.get(path)));
        nodes.compute(path, (same, before) -> node);
    }

    private NavigableMap<String, Znode> descendants(String path) {
        String prefix = path.equals(ROOT) ? ROOT : path + "/";
        return nodes.subMap(prefix, false, prefix + Character.MAX_VALUE, false);
    }

    private static void refuseIf(boolean broken, Kind kind, int step, String message) {
        if (broken) {
            throw new ZooKeeperException(kind, step, message);
        }
    }
}
