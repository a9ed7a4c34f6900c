package dev.logwright.coordination.zookeeper;

import dev.logwright.coordination.zookeeper.ZooKeeperException.Kind;
import java.util.List;
import java.util.Optional;
import org.apache.zookeeper.common.PathUtils;

/** ZooKeeper's rules for a path, which a client applies before it sends anything. */
public final class ZooKeeperPaths {
    private ZooKeeperPaths() {}

    /** Throws {@link IllegalArgumentException}, with the reason, if this is not a path. */
    public static void requireValid(String path) {
        PathUtils.validatePath(path);
    }

    /** The root is its own parent. */
    public static String parentOf(String path) {
        return path.substring(0, Math.max(1, path.lastIndexOf('/')));
    }

    /** Returns how a read of this path fails, if it is not one. */
    public static Optional<ZooKeeperException> refusalOf(String path) {
        return refusalOf(path, ZooKeeperException.NO_STEP);
    }

    /** Returns how a write fails, if one of its steps does not have a path. */
    public static Optional<ZooKeeperException> refusalOf(List<Op> ops) {
        Optional<ZooKeeperException> refusal = Optional.empty();
        for (int step = 0; step < ops.size() && refusal.isEmpty(); step++) {
            refusal = refusalOf(ops.get(step).path(), step);
        }
        return refusal;
    }

    private static Optional<ZooKeeperException> refusalOf(String path, int step) {
        try {
            requireValid(path);
            return Optional.empty();
        } catch (IllegalArgumentException e) {
            return Optional.of(new ZooKeeperException(Kind.REFUSED, step, "'" + path + "': " + e.getMessage()));
        }
    }
}
