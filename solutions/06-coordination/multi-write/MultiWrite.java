package dev.logwright.coordination.zookeeper.real;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.coordination.zookeeper.ZooKeeperException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.api.CuratorEvent;
import org.apache.curator.framework.api.transaction.CuratorOp;
import org.apache.curator.framework.api.transaction.CuratorTransactionResult;
import org.apache.curator.framework.api.transaction.TransactionOp;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException.Code;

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
        List<CuratorOp> steps = new ArrayList<>();
        for (Op op : ops) {
            steps.add(translate(client.transactionOp(), op));
        }
        var written = new CompletableFuture<Void>();
        client.transaction()
                .inBackground((same, event) -> {
                    if (event.getResultCode() == Code.OK.intValue()) {
                        written.complete(null);
                    } else {
                        written.completeExceptionally(blame(event, ops));
                    }
                })
                .forOperations(steps);
        return written;
    }

    private static CuratorOp translate(TransactionOp step, Op op) throws Exception {
        if (op instanceof Op.Create create) {
            CreateMode mode = create.ephemeral() ? CreateMode.EPHEMERAL : CreateMode.PERSISTENT;
            return step.create().withMode(mode).forPath(op.path(), create.data().getBytes(UTF_8));
        } else if (op instanceof Op.Update update) {
            byte[] data = update.data().getBytes(UTF_8);
            return step.setData().withVersion(update.version()).forPath(op.path(), data);
        } else if (op instanceof Op.Delete delete) {
            return step.delete().withVersion(delete.version()).forPath(op.path());
        }
        return step.check().withVersion(((Op.Check) op).version()).forPath(op.path());
    }

    /** The steps before the guilty one say OK, although they were undone. Those after it say that they were not tried. */
    private static ZooKeeperException blame(CuratorEvent event, List<Op> ops) {
        List<CuratorTransactionResult> results = event.getOpResults();
        for (int step = 0; results != null && step < results.size(); step++) {
            int code = results.get(step).getError();
            if (code != Code.OK.intValue()) {
                return Results.failure(code, step, ops.get(step).path());
            }
        }
        return Results.failure(event.getResultCode(), ZooKeeperException.NO_STEP, "a write got no answer");
    }
}
