package dev.logwright.coordination.zookeeper.real;

import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.coordination.zookeeper.ZooKeeperException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.curator.framework.CuratorFramework;

/** Sends several steps to ZooKeeper as one {@code multi}, which it makes wholly or not at all. */
final class MultiWrite {
    private MultiWrite() {}

    /**
     * Sends the steps, of which there is at least one, and returns without waiting. Their data is stored as UTF-8.
     *
     * @return a future that any thread may complete. It fails with a {@link ZooKeeperException} that has the kind and
     *     the index of the step that could not be made, or {@code NO_STEP} if the ensemble gave no verdict on the steps
     * @throws Exception only what Curator's own methods throw
     */
    static CompletableFuture<Void> send(CuratorFramework client, List<Op> ops) throws Exception {
        throw new UnsupportedOperationException("not written yet: MultiWrite.send");
    }

    // Add your own private fields and helper methods here.
}
