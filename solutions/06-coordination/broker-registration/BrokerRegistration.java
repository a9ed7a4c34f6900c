package dev.logwright.coordination.member;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.logwright.coordination.znode.Layout;
import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.coordination.zookeeper.Znode;
import dev.logwright.coordination.zookeeper.ZooKeeper;
import dev.logwright.coordination.zookeeper.ZooKeeperException;
import dev.logwright.runtime.Failures;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;

/** Claims a broker's id with an ephemeral znode, which ZooKeeper removes when the broker's session ends. */
final class BrokerRegistration {
    private BrokerRegistration() {}

    /**
     * Makes sure, if it can, that {@code Layout.broker(brokerId)} is an ephemeral znode of this session. It may be called
     * any number of times, and makes the znode, with {@code data}, only if there is none.
     *
     * <p>The result is the broker epoch, which is the znode's {@code created} number. It is empty if the znode is not this
     * session's, whatever it holds, and then it is left alone. Others may make or lose the znode at any moment, and that
     * is no failure. Any other trouble with ZooKeeper fails the future.
     */
    static CompletableFuture<OptionalLong> register(ZooKeeper zooKeeper, int brokerId, String data) {
        String path = Layout.broker(brokerId);
        return zooKeeper.read(path).thenCompose(found -> {
            if (found.isPresent()) {
                Znode node = found.get();
                boolean ours = node.owner() == zooKeeper.sessionId();
                return completedFuture(ours ? OptionalLong.of(node.created()) : OptionalLong.empty());
            }
            return zooKeeper
                    .write(List.of(new Op.Create(path, data, /* ephemeral= */ true)))
                    .exceptionallyCompose(
                            failure -> lostTheRace(failure) ? completedFuture(null) : failedFuture(failure))
                    .thenCompose(made -> register(zooKeeper, brokerId, data));
        });
    }

    private static boolean lostTheRace(Throwable failure) {
        return Failures.cause(failure) instanceof ZooKeeperException refused
                && refused.kind() == ZooKeeperException.Kind.NODE_EXISTS;
    }
}
