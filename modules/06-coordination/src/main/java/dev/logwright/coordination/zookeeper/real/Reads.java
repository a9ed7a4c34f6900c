package dev.logwright.coordination.zookeeper.real;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.coordination.zookeeper.Znode;
import dev.logwright.coordination.zookeeper.ZooKeeperException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.api.BackgroundPathable;
import org.apache.curator.framework.api.CuratorEvent;
import org.apache.zookeeper.KeeperException.Code;
import org.apache.zookeeper.data.Stat;

/** The two reads. Their futures complete on ZooKeeper's thread. */
final class Reads {
    private Reads() {}

    static CompletableFuture<Optional<Znode>> node(CuratorFramework client, String path) throws Exception {
        return send(client.getData(), path, event -> Optional.of(znode(event)), Optional.empty());
    }

    static CompletableFuture<List<String>> children(CuratorFramework client, String path) throws Exception {
        return send(
                client.getChildren(),
                path,
                event -> event.getChildren().stream().sorted().toList(),
                List.of());
    }

    private static <T> CompletableFuture<T> send(
            BackgroundPathable<?> request, String path, Function<CuratorEvent, T> ifFound, T ifAbsent)
            throws Exception {
        var result = new CompletableFuture<T>();
        request.inBackground((client, event) -> {
                    int code = event.getResultCode();
                    if (code == Code.OK.intValue()) {
                        result.complete(ifFound.apply(event));
                    } else if (code == Code.NONODE.intValue()) {
                        result.complete(ifAbsent);
                    } else {
                        result.completeExceptionally(Results.failure(code, ZooKeeperException.NO_STEP, path));
                    }
                })
                .forPath(path);
        return result;
    }

    /** A node that ZooKeeper's own shell made without data has null, not an empty array. */
    private static Znode znode(CuratorEvent event) {
        Stat stat = event.getStat();
        String data = event.getData() == null ? "" : new String(event.getData(), UTF_8);
        return new Znode(data, stat.getVersion(), stat.getCzxid(), stat.getEphemeralOwner());
    }
}
