package dev.logwright.coordination.zookeeper.real;

import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.coordination.zookeeper.ZooKeeper;
import dev.logwright.coordination.zookeeper.ZooKeeperException;
import dev.logwright.coordination.zookeeper.ZooKeeperException.Kind;
import dev.logwright.coordination.zookeeper.ZooKeeperPaths;
import dev.logwright.runtime.EventLoop;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.state.ConnectionState;
import org.jspecify.annotations.Nullable;

/** One client's way to a session: a connection, and then the chroot. After that it only passes Curator's news on. */
final class Opening {
    private final EventLoop loop;
    private final ConnectString ensemble;
    private final ZooKeeper.Listener listener;
    private final Function<CuratorFramework, CompletableFuture<Void>> release;
    private final CompletableFuture<ZooKeeper> opened = new CompletableFuture<>();
    private @Nullable CuratorSession session;
    private @Nullable CompletableFuture<Void> closed;
    private boolean connected;

    Opening(
            EventLoop loop,
            ConnectString ensemble,
            ZooKeeper.Listener listener,
            Function<CuratorFramework, CompletableFuture<Void>> release) {
        this.loop = loop;
        this.ensemble = ensemble;
        this.listener = listener;
        this.release = release;
    }

    CompletableFuture<ZooKeeper> session() {
        return opened;
    }

    void giveUpAfter(long millis, CuratorFramework client) {
        loop.schedule(millis, () -> fail(client, unreachable("gave no answer within " + millis + " ms")));
    }

    void onStateChanged(CuratorFramework client, ConnectionState news) {
        connected = news.isConnected();
        if (session != null) {
            session.onStateChanged(news, listener);
        } else if (news == ConnectionState.LOST) {
            fail(client, unreachable("ended the session as it began"));
        } else if (connected) {
            ensureExists(client, ensemble.chroot(), () -> succeed(client));
        }
    }

    /** Looks before it makes anything, since an ensemble's access rules often forbid making nodes near the root. */
    private void ensureExists(CuratorFramework client, String path, Runnable then) {
        if (opened.isDone()) {
            return;
        }
        loop.when(
                Curator.call(() -> Reads.node(client, path)),
                node -> {
                    if (node.isPresent()) {
                        then.run();
                    } else {
                        ensureExists(client, ZooKeeperPaths.parentOf(path), () -> create(client, path, then));
                    }
                },
                failure -> onFailure(client, failure, then));
    }

    private void create(CuratorFramework client, String path, Runnable then) {
        if (opened.isDone()) {
            return;
        }
        List<Op> ops = List.of(Op.Create.persistent(path, ""));
        loop.when(
                Curator.call(() -> MultiWrite.send(client, ops)),
                done -> then.run(),
                failure -> onFailure(client, failure, then));
    }

    /** A node that someone else has just made will do. After a lost connection, the next one starts all this again. */
    private void onFailure(CuratorFramework client, Throwable failure, Runnable then) {
        Kind kind = ((ZooKeeperException) failure).kind();
        if (kind == Kind.NODE_EXISTS) {
            then.run();
        } else if (kind != Kind.CONNECTION_LOST) {
            fail(client, failure);
        }
    }

    private void succeed(CuratorFramework client) {
        if (connected && !opened.isDone()) {
            session = Curator.call(() -> new CuratorSession(loop, client, ensemble, () -> close(client)));
            opened.complete(session);
        }
    }

    private void fail(CuratorFramework client, Throwable failure) {
        if (opened.completeExceptionally(failure)) {
            var unused = close(client);
        }
    }

    private CompletableFuture<Void> close(CuratorFramework client) {
        if (closed == null) {
            closed = release.apply(client);
        }
        return closed;
    }

    private ZooKeeperException unreachable(String how) {
        return new ZooKeeperException(
                Kind.CONNECTION_LOST, ZooKeeperException.NO_STEP, "ZooKeeper at " + ensemble + " " + how);
    }
}
